#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Ploy
{
    /// <summary>
    /// Owns the scene's context, and ticks every PloyAgent under one budget in FixedUpdate. One is made when it is
    /// first needed; put your own in the scene to change its settings.
    /// </summary>
    [AddComponentMenu("Ploy/Ploy Runtime"), DisallowMultipleComponent, DefaultExecutionOrder(-1000)]
    public sealed class PloyRuntime : MonoBehaviour
    {
        private sealed class Loaded
        {
            public PloyFile File;
            public PloyAgent.Include[] Includes;
            public readonly Dictionary<string, Blueprint> Blueprints = new Dictionary<string, Blueprint>();
        }

        private static PloyRuntime instance;

        [SerializeField, Min(1), Tooltip("The search budget of all agents together, in each tick.")]
        private int nodesPerTick = 20000;

        private readonly Dictionary<TextAsset, Loaded> files = new Dictionary<TextAsset, Loaded>();
        private Things things;
        private TextAsset behaviourOfThings;

        public static PloyRuntime Instance =>
            instance != null ? instance : new GameObject("Ploy").AddComponent<PloyRuntime>();

        /// <summary>Raised before each tick: the place to report facts.</summary>
        public event Action Ticking;

        public PloyContext Context { get; private set; }
        public Scheduler Scheduler { get; private set; }
        internal HashSet<PloyAgent> Members { get; } = new HashSet<PloyAgent>();

        /// <summary>
        /// The one that every PloyAgent with this file and name is made from. The first caller's includes count.
        /// </summary>
        public Blueprint GetBlueprint(TextAsset behaviour, string agentName = null, params PloyAgent.Include[] includes)
        {
            Loaded loaded = Load(behaviour, includes);
            string key = agentName ?? "";
            if (!loaded.Blueprints.TryGetValue(key, out Blueprint blueprint))
            {
                loaded.Blueprints.Add(key, blueprint = loaded.File.CreateBlueprint(key));
            }
            return blueprint;
        }

        /// <summary>
        /// The things that every PloyAgent plans among. They are made on the first call, and are of one file only.
        /// </summary>
        public Things GetThings(TextAsset behaviour, params PloyAgent.Include[] includes)
        {
            if (things == null || things.IsDisposed)
            {
                Scheduler.SetThings(things = Load(behaviour, includes).File.CreateThings());
                behaviourOfThings = behaviour;
            }
            if (behaviour == behaviourOfThings) return things;
            throw new InvalidOperationException($"The things are those of '{behaviourOfThings.name}'; dispose of them first.");
        }

        /// <summary>
        /// Moves the asset's agents to these bytes, or by default to its own. Wrong ones throw, and change nothing.
        /// </summary>
        public void Reload(TextAsset behaviour, byte[] bytes = null)
        {
            if (!files.TryGetValue(behaviour, out Loaded loaded)) return;
            loaded.File.Reload(SourcesOf(behaviour, bytes ?? behaviour.bytes, loaded.Includes));
        }

        private Loaded Load(TextAsset behaviour, PloyAgent.Include[] includes)
        {
            if (files.TryGetValue(behaviour, out Loaded loaded)) return loaded;
            PloyFile file = Context.Load(SourcesOf(behaviour, behaviour.bytes, includes));
            return files[behaviour] = new Loaded { File = file, Includes = includes };
        }

        private static Source[] SourcesOf(TextAsset behaviour, byte[] bytes, PloyAgent.Include[] includes)
        {
            // Unity drops the last extension from an asset's name.
            var sources = new List<Source> { new Source(behaviour.name + ".json", bytes) };
            foreach (PloyAgent.Include include in includes)
            {
                if (include.File == null) continue;
                string path = string.IsNullOrEmpty(include.Path) ? include.File.name + ".json" : include.Path;
                sources.Add(new Source(path, include.File.bytes));
            }
            return sources.ToArray();
        }

        private void Awake()
        {
            if (instance != null)
            {
                Destroy(this);
                return;
            }
            Context = new PloyContext();
            Context.CallbackFailed += Debug.LogException;
            Scheduler = new Scheduler(Context, (ulong)Math.Max(nodesPerTick, 1));
            instance = this;
            if (transform.parent == null) DontDestroyOnLoad(gameObject);
        }

        private void FixedUpdate()
        {
            if (Scheduler == null) return;
            foreach (PloyAgent member in Members) member.ReportPosition();
            try
            {
                Ticking?.Invoke();
            }
            catch (Exception error)
            {
                // One script's fault must not freeze every agent.
                Debug.LogException(error);
            }
            Scheduler.Tick(Time.fixedDeltaTime);
        }

        private void OnDestroy()
        {
            Context?.Dispose();
            if (instance == this) instance = null;
        }
    }
}
#endif
