#if UNITY_5_3_OR_NEWER
using System;
using Ploy.Interop;
using UnityEngine;
using UnityEngine.Events;

namespace Ploy
{
    /// <summary>Gives a game object an agent, which is ticked while the component is enabled.</summary>
    [AddComponentMenu("Ploy/Ploy Agent"), DisallowMultipleComponent]
    public sealed class PloyAgent : MonoBehaviour
    {
        [Serializable]
        public struct Include
        {
            public TextAsset File;
            [Tooltip("As the behaviour writes it. Leave it empty for a file in the same folder.")]
            public string Path;
        }

        // Scenes and prefabs hold these by name.
        [SerializeField, Tooltip("A .ploy.json file.")]
        private TextAsset behaviour;
        [SerializeField, Tooltip("One of the file's agents. Leave it empty for the first.")]
        private string agentName = "";
        [SerializeField, Tooltip("The files that the behaviour includes.")]
        private Include[] includes = new Include[0];
        [SerializeField, Tooltip("Write each plan, start and stop to the console.")]
        private bool logEvents;
        [SerializeField]
        private UnityEvent<string> actionStarted = new UnityEvent<string>();
        [SerializeField]
        private UnityEvent<string> actionEnded = new UnityEvent<string>();
        [SerializeField]
        private UnityEvent<string> partChanged = new UnityEvent<string>();

        private Agent agent;
        private PloyRuntime runtime;
        private bool started;

        /// <summary>
        /// Made when it is first needed, so any script may use it in Awake. Its UserData is this component.
        /// </summary>
        public Agent Agent => agent ?? (agent = Create());

        /// <summary>Like AgentName and Includes, it can be set only until the Agent is made.</summary>
        public TextAsset Behaviour
        {
            get => behaviour;
            set => behaviour = InTime(value);
        }
        public string AgentName
        {
            get => agentName;
            set => agentName = InTime(value);
        }
        public Include[] Includes
        {
            get => includes;
            set => includes = InTime(Marshalling.NotNull(value, nameof(value)));
        }
        public bool LogEvents
        {
            get => logEvents;
            set => logEvents = value;
        }

        /// <summary>Each is given the action's name, or the slot's.</summary>
        public UnityEvent<string> ActionStarted => actionStarted;
        public UnityEvent<string> ActionEnded => actionEnded;
        public UnityEvent<string> PartChanged => partChanged;

        private bool IsAlive => agent != null && !agent.IsDisposed;

        private T InTime<T>(T value)
        {
            if (agent == null) return value;
            throw new InvalidOperationException($"The Ploy Agent of '{name}' has already made its Agent.");
        }

        private Agent Create()
        {
            if (Behaviour == null) throw new InvalidOperationException($"The Ploy Agent of '{name}' has no Behaviour.");
            runtime = PloyRuntime.Instance;
            Agent made = runtime.GetBlueprint(Behaviour, AgentName, Includes).CreateAgent(this);
            made.EventRaised += happened =>
            {
                if (LogEvents) Debug.Log($"{name} {happened}", this);
            };
            made.ActionStarted += happened => ActionStarted.Invoke(happened.Action);
            made.ActionEnded += happened => ActionEnded.Invoke(happened.Action);
            made.PartChanged += happened => PartChanged.Invoke(happened.Slot);
            return made;
        }

        private void Join()
        {
            Agent joining = Agent;
            if (!IsAlive) return;
            runtime.Scheduler.Add(joining);
            runtime.Members.Add(this);
        }

        internal void ReportPosition()
        {
            if (IsAlive) agent.Position = transform.position;
        }

        // The first join waits for Start, so that a script can add this component and then give it a Behaviour.
        private void Start()
        {
            started = true;
            Join();
        }

        private void OnEnable()
        {
            if (started) Join();
        }

        private void OnDisable()
        {
            if (agent == null) return;
            runtime.Members.Remove(this);
            if (!IsAlive) return;
            runtime.Scheduler.Remove(agent);
            agent.Halt();
        }

        private void OnDestroy() => agent?.Dispose();
    }
}
#endif
