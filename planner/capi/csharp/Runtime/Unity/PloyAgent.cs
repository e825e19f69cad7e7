#if UNITY_5_3_OR_NEWER
using System;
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

        [Tooltip("A .ploy.json file.")]
        public TextAsset Behaviour;
        [Tooltip("One of the file's agents. Leave it empty for the first.")]
        public string AgentName = "";
        [Tooltip("The files that the behaviour includes.")]
        public Include[] Includes = new Include[0];
        [Tooltip("Write each plan, start and stop to the console.")]
        public bool LogEvents;

        /// <summary>Each is given the action's name, or the slot's.</summary>
        public UnityEvent<string> ActionStarted = new UnityEvent<string>();
        public UnityEvent<string> ActionEnded = new UnityEvent<string>();
        public UnityEvent<string> PartChanged = new UnityEvent<string>();

        private Agent agent;
        private PloyRuntime runtime;
        private bool started;

        /// <summary>
        /// Made when it is first needed, so any script may use it in Awake. Its UserData is this component.
        /// </summary>
        public Agent Agent => agent ?? (agent = Create());

        private bool IsAlive => agent != null && !agent.IsDisposed;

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
