using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>One creature's facts, parts, plan and running action. Disposing of it stops that action.</summary>
    public sealed unsafe partial class Agent : PloyObject
    {
        internal Strategy[] Strategies;
        /// <summary>The running action's own memory, while a strategy is being called.</summary>
        internal IntPtr StateMemory;
        private Func<TargetRequest, Target> resolveTarget;
        private Action<Agent> control;

        internal Agent(PloyObject from, Strategy[] strategies)
            : base(from.Context)
        {
            Strategies = strategies;
            IntPtr ploy = Ploy, kept = Callbacks.Keep(this);
            Result result = from is Agent
                ? Native.ploy_agent_copy(ploy, from.Id, kept, out Id)
                : Native.ploy_agent_create(ploy, from.Id, kept, out Id);
            if (result != Result.Ok) Callbacks.Release(kept);
            Check(result);
            SetCallbacks();
        }

        /// <summary>The game's own object, by which a shared strategy knows whom it serves.</summary>
        public object UserData { get; set; }

        /// <summary>Null where there is none.</summary>
        public string CurrentGoal => Context.Text(Info.Goal);
        public string CurrentAction => Context.Text(Info.Action);
        /// <summary>Seconds that the current action has run for.</summary>
        public float Elapsed => (float)Info.Elapsed;
        /// <summary>The sum of its time steps.</summary>
        public double Time => Info.Time;
        /// <summary>A search is paused, or waiting for budget.</summary>
        public bool IsThinking => Info.Thinking != 0;
        /// <summary>Its plan was taken without proof that it is a cheapest one.</summary>
        public bool PlanIsApproximate => Info.PlanIsApproximate != 0;
        /// <summary>It is looking for a cheaper plan while it follows that one.</summary>
        public bool IsRefining => Info.Refining != 0;

        /// <summary>An inactive agent cancels what it runs and starts nothing.</summary>
        public bool Active
        {
            get => Info.Active != 0;
            set => Check(Native.ploy_agent_set_active(Ploy, Id, value.ToByte()));
        }

        /// <summary>For level of detail: in the middle of an action it thinks only once in so many ticks, from 1 to 255.
        /// Agents with consecutive offsets take turns.</summary>
        public void SetThinkInterval(int ticks, uint offset = 0) => Check(Native.ploy_agent_set_think_interval(Ploy, Id, ticks, offset));

        /// <summary>It will not think in its next tick, so the game need not sense for it.</summary>
        public bool Resting
        {
            get {
                Check(Native.ploy_agent_is_resting(Ploy, Id, out byte resting));
                return resting != 0;
            }
        }

        public ControllerKind Controller
        {
            get => Info.Controller;
            set => Check(Native.ploy_agent_set_controller(Ploy, Id, value));
        }

        /// <summary>Travel from here to a target is part of a plan's cost.</summary>
        public Vector3 Position
        {
            get {
                Check(Native.ploy_agent_get_position(Ploy, Id, out Vector3 position));
                return position;
            }
            set => Check(Native.ploy_agent_set_position(Ploy, Id, value));
        }

        /// <summary>Of its facts, health, timers, targets, plan and action. The same on every platform.</summary>
        public ulong StateHash
        {
            get {
                Check(Native.ploy_agent_get_hash(Ploy, Id, out ulong hash));
                return hash;
            }
        }

        /// <summary>Asked each tick about each target, in place of SetTarget.</summary>
        public Func<TargetRequest, Target> ResolveTarget
        {
            get => resolveTarget;
            set {
                resolveTarget = value;
                SetCallbacks();
            }
        }

        /// <summary>Called each tick under ControllerKind.Game, to call StartAction or CancelAction.</summary>
        public Action<Agent> Control
        {
            get => control;
            set {
                control = value;
                SetCallbacks();
            }
        }

        private NativeAgentInfo Info
        {
            get {
                var info = new NativeAgentInfo { Size = (uint)sizeof(NativeAgentInfo) };
                Check(Native.ploy_agent_get_info(Ploy, Id, ref info));
                return info;
            }
        }

        /// <summary>As Blueprint.On, for this agent alone.</summary>
        public void On(string name, Func<ActionContext, Progress> run = null, Action<ActionContext> start = null,
            Action<ActionContext, Ending> stop = null)
        {
            NativeStrategy strategy = new Strategy(start, run, stop).AppendTo(ref Strategies);
            Check(Native.ploy_agent_on(Ploy, Id, Name(name), ref strategy));
        }

        /// <summary>As Blueprint.Off, for this agent alone.</summary>
        public void Off(string name) => Check(Native.ploy_agent_off(Ploy, Id, Name(name)));

        /// <summary>Watches the running action, decides, runs an action, and then raises the events.</summary>
        public void Tick(double deltaTime) => Advance(deltaTime, halt: false);
        /// <summary>Cancels what runs, even if it is uninterruptible, and drops the plan.</summary>
        public void Halt() => Advance(0, halt: true);
        /// <summary>Searches again in the next tick.</summary>
        public void Reconsider() => Check(Native.ploy_agent_reconsider(Ploy, Id));

        /// <summary>Each replaces the list's contents.</summary>
        public void GetSteps(List<string> steps) => List(NameList.Steps, steps);
        public void GetActions(List<string> actions) => List(NameList.Actions, actions);
        public void GetGoals(List<string> goals) => List(NameList.Goals, goals);

        public GoalStatus GetGoalStatus(string goal)
        {
            Check(Native.ploy_agent_get_goal_status(Ploy, Id, Name(goal), out GoalStatus status));
            return status;
        }

        public float GetCooldown(string action)
        {
            Check(Native.ploy_agent_get_cooldown(Ploy, Id, Name(action), out double seconds));
            return (float)seconds;
        }

        public void EnableAction(string action, bool enabled) =>
            Check(Native.ploy_agent_enable_action(Ploy, Id, Name(action), enabled.ToByte()));
        public void EnableGoal(string goal, bool enabled) =>
            Check(Native.ploy_agent_enable_goal(Ploy, Id, Name(goal), enabled.ToByte()));

        /// <summary>The cost, or the priority, becomes scale times the file's, plus extra.</summary>
        public void ReweightAction(string action, double scale, double extra = 0) =>
            Check(Native.ploy_agent_reweight_action(Ploy, Id, Name(action), scale, extra));
        public void ReweightGoal(string goal, double scale, double extra = 0) =>
            Check(Native.ploy_agent_reweight_goal(Ploy, Id, Name(goal), scale, extra));

        /// <summary>Under ControllerKind.Player, starts the action as soon as it can.</summary>
        public void Request(string action) => Check(Native.ploy_agent_request(Ploy, Id, Name(action)));
        public void RequestCancel() => Check(Native.ploy_agent_request_cancel(Ploy, Id));

        /// <summary>Inside Control: each says whether it could be done.</summary>
        public bool StartAction(string action)
        {
            Check(Native.ploy_agent_start_action(Ploy, Id, Name(action), out byte started));
            return started != 0;
        }

        public bool CancelAction()
        {
            Check(Native.ploy_agent_cancel_action(Ploy, Id, out byte cancelled));
            return cancelled != 0;
        }

        /// <summary>
        /// The name is an action, for its target, or else a <c>kind</c>, for every target of that kind.
        /// </summary>
        public void SetTarget(string name, Target target) =>
            Check(Native.ploy_agent_set_target(Ploy, Id, Name(name), ref target));

        public Target GetTarget(string name)
        {
            Check(Native.ploy_agent_get_target(Ploy, Id, Name(name), out Target target));
            return target;
        }

        /// <summary>A parameter in the file. The owner is an action or a fact, or null for <c>idle</c>.</summary>
        public float GetNumberParameter(Role role, string owner, string key, float fallback)
        {
            Handle name = Context.NameOrNone(owner);
            Check(Native.ploy_agent_get_number_parameter(Ploy, Id, role, name, Context.Utf8(key), fallback,
                out double value));
            return (float)value;
        }

        /// <summary>Text as it is, and any other value as JSON. It is empty for one that is left out.</summary>
        public string GetTextParameter(Role role, string owner, string key)
        {
            byte* text;
            Check(Native.ploy_agent_get_text_parameter(Ploy, Id, role, Context.NameOrNone(owner), Context.Utf8(key),
                out text));
            return Marshalling.Decode(text);
        }

        /// <summary>
        /// A snapshot that goes on as this would, with its strategies and callbacks but no event handlers.
        /// </summary>
        public Agent Clone()
        {
            return new Agent(this, Strategies) {
                UserData = UserData,
                ResolveTarget = resolveTarget,
                Control = control,
            };
        }

        /// <summary>Versioned bytes that hold the agent as it is, in mid-action.</summary>
        public byte[] Save()
        {
            void* first;
            Check(Native.ploy_agent_save(Ploy, Id, out first, out UIntPtr count));
            var bytes = new byte[(int)count];
            Marshal.Copy((IntPtr)first, bytes, 0, bytes.Length);
            return bytes;
        }

        /// <summary>Becomes what was saved, parts included, and calls no strategy. Damaged bytes are refused.</summary>
        /// <returns>A warning for each thing in the save that the file no longer has.</returns>
        public string[] Restore(byte[] saved)
        {
            var count = (UIntPtr)Marshalling.Used(saved, null, nameof(saved));
            fixed(byte* first = saved) Check(Native.ploy_agent_restore(Ploy, Id, first, count));
            ++EventEra;
            byte* text;
            Check(Native.ploy_agent_get_restore_warnings(Ploy, Id, out text));
            return Marshalling.Decode(text).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
        }

        internal override Result Destroy() => Native.ploy_agent_destroy(Ploy, Id);

        private void SetCallbacks()
        {
            var callbacks = new NativeAgentCallbacks {
                Size = (uint)sizeof(NativeAgentCallbacks),
                Resolve = resolveTarget == null ? IntPtr.Zero : Callbacks.Resolve,
                Control = control == null ? IntPtr.Zero : Callbacks.Control,
                Destroyed = Callbacks.Destroyed,
            };
            Check(Native.ploy_agent_set_callbacks(Ploy, Id, ref callbacks));
        }

        private void List(NameList list, List<string> texts)
        {
            Marshalling.NotNull(texts, nameof(texts));
            Check(Native.ploy_agent_list(Ploy, Id, list, null, 0, out uint count));
            if (Context.NameBuffer.Length < count) Context.NameBuffer = new Handle[2 * count];
            fixed(Handle* names = Context.NameBuffer)
            {
                Check(Native.ploy_agent_list(Ploy, Id, list, names, count, out count));
            }
            texts.Clear();
            for (int index = 0; index < count; ++index) texts.Add(Context.Text(Context.NameBuffer[index]));
        }
    }
}
