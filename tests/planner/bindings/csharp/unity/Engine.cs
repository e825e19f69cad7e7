// A stand-in for the little of Unity that the package uses, with messages sent in the engine's documented order.
// It shows that the package's logic holds together, and not that Unity accepts it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent<T>
    {
        private Action<T> listeners;

        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T value) => listeners?.Invoke(value);
    }
}

namespace UnityEngine
{
    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string path) { }
    }
    public sealed class ContextMenu : Attribute
    {
        public ContextMenu(string name) { }
    }
    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }
    public sealed class DisallowMultipleComponent : Attribute
    {
    }
    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float min) { }
    }
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type type) { }
    }
    public sealed class SerializeField : Attribute
    {
    }
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator*(Vector3 a, float by) => new Vector3(a.x * by, a.y* by, a.z* by);

        public static float Distance(Vector3 a, Vector3 b)
        {
            Vector3 gap = a + b * -1;
            return (float)Math.Sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
        }
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
    }

    public static class Debug
    {
        public static readonly List<string> Lines = new List<string>();

        public static void Log(object message, Object context = null) => Lines.Add(message.ToString());
        public static void LogException(Exception error) => Lines.Add("exception: " + error.Message);
    }

    public class Object
    {
        public virtual string name { get; set; }

        public static void DontDestroyOnLoad(Object target) { }

        public static void Destroy(Object target)
        {
            var script = (MonoBehaviour)target;
            script.enabled = false;
            script.Send("OnDestroy");
            Engine.Scripts.Remove(script);
        }
    }

    public sealed class TextAsset : Object
    {
        public byte[] bytes { get; set; }
    }

    public sealed class Transform
    {
        public Vector3 position { get; set; }
        public Transform parent { get; set; }
    }

    public sealed class GameObject : Object
    {
        public GameObject(string name)
        {
            this.name = name;
        }

        public Transform transform { get; } = new Transform();

        public T AddComponent<T>()
            where T : MonoBehaviour, new()
        {
            var script = new T { gameObject = this, name = name };
            Engine.Scripts.Add(script);
            script.Send("Awake");
            script.enabled = true;
            return script;
        }
    }

    public class MonoBehaviour : Object
    {
        private bool isEnabled;

        public GameObject gameObject { get; set; }
        public Transform transform => gameObject.transform;
        internal bool Started { get; set; }

        public bool enabled
        {
            get => isEnabled;
            set {
                if (isEnabled != value) Send((isEnabled = value) ? "OnEnable" : "OnDisable");
            }
        }

        public T GetComponent<T>() =>
            Engine.Scripts.Where(script => script.gameObject == gameObject).OfType<T>().Single();

        internal void Send(string message) =>
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, null);
    }

    internal static class Engine
    {
        public static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();

        public static void Run(int frames)
        {
            for (int frame = 0; frame < frames; ++frame)
            {
                foreach (MonoBehaviour script in Scripts.Where(one => one.enabled && !one.Started).ToArray())
                {
                    script.Started = true;
                    script.Send("Start");
                }
                foreach (MonoBehaviour script in Scripts.Where(one => one.enabled).ToArray())
                {
                    script.Send("FixedUpdate");
                }
            }
        }
    }
}
