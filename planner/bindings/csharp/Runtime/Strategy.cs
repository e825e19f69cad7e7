using System;
using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    internal sealed class Strategy
    {
        public readonly Action<ActionContext> Start;
        public readonly Func<ActionContext, Progress> Run;
        public readonly Action<ActionContext, Ending> Stop;

        public Strategy(Action<ActionContext> start, Func<ActionContext, Progress> run,
            Action<ActionContext, Ending> stop)
        {
            Start = start;
            Run = run;
            Stop = stop;
        }

        /// <summary>
        /// Native code knows a strategy by its index. The array is replaced, so that agents can share one.
        /// </summary>
        public unsafe NativeStrategy AppendTo(ref Strategy[] strategies)
        {
            int index = strategies.Length;
            Array.Resize(ref strategies, index + 1);
            strategies[index] = this;
            return new NativeStrategy {
                Size = (uint)sizeof(NativeStrategy),
                Start = Start == null ? IntPtr.Zero : Callbacks.Start,
                Run = Run == null ? IntPtr.Zero : Callbacks.Run,
                Stop = Stop == null ? IntPtr.Zero : Callbacks.Stop,
                UserData = (IntPtr)index,
            };
        }
    }

    /// <summary>A strategy's view of the action that it runs.</summary>
    public unsafe struct ActionContext
    {
        internal ActionContext(Agent agent, NativeActionCall* call)
        {
            Agent = agent;
            Action = agent.Context.Text(call->Action);
            Strategy = agent.Context.Text(call->Strategy);
            DeltaTime = (float)call->Dt;
            Elapsed = (float)call->Elapsed;
            Target = call->Target;
            Thing = call->Thing;
            Committed = call->Committed != 0;
        }

        public Agent Agent { get; }
        /// <summary>Null for the agent's <c>idle</c>.</summary>
        public string Action { get; }
        /// <summary>What the action's <c>do</c> names, or null.</summary>
        public string Strategy { get; }
        public float DeltaTime { get; }
        /// <summary>Seconds that the action has run for, before this tick.</summary>
        public float Elapsed { get; }
        public Target Target { get; }
        /// <summary>What the action is done to, or what its target stands for, or Things.None.</summary>
        public ulong Thing { get; }
        /// <summary>Whether the effects had been applied when this call began.</summary>
        public bool Committed { get; }

        /// <summary>Applies the effects now. If it is false, one would leave its range: do not do the deed.</summary>
        public bool Commit()
        {
            Agent.Check(Native.ploy_agent_commit(Agent.Ploy, Agent.Id, out byte committed));
            return committed != 0;
        }

        /// <summary>
        /// Gives Failed, to be returned, with a cause for the event: NoProgress, NoPath, Timeout or StrategyFailed.
        /// </summary>
        public Progress Fail(Cause cause)
        {
            Agent.Check(Native.ploy_agent_set_failure(Agent.Ploy, Agent.Id, cause));
            return Progress.Failed;
        }

        /// <summary>From now on nothing may cut in on the action, whatever the file says.</summary>
        public void Lock() => Agent.Check(Native.ploy_agent_set_locked(Agent.Ploy, Agent.Id, 1));
        /// <summary>From now on a better plan or the controller may cut in.</summary>
        public void Unlock() => Agent.Check(Native.ploy_agent_set_locked(Agent.Ploy, Agent.Id, 0));

        /// <summary>A parameter of the action's <c>do</c>.</summary>
        public float GetNumberParameter(string key, float fallback) =>
            Agent.GetNumberParameter(Role.Strategy, Action, key, fallback);

        /// <summary>One of eight numbers that begin as 0, and are copied and saved with the running action.</summary>
        public double GetState(int index) => *StateAt(index);
        public void SetState(int index, double value) => *StateAt(index) = value;

        private double* StateAt(int index)
        {
            if (index < 0 || index >= Native.StateBytes / sizeof(double))
            {
                throw new ArgumentOutOfRangeException(nameof(index));
            }
            if (Agent.StateMemory == IntPtr.Zero)
            {
                throw new InvalidOperationException("The strategy's call has returned.");
            }
            return (double*)Agent.StateMemory + index;
        }
    }

    /// <summary>Where an action happens. The default is unknown: its actions apply, and cost no travel.</summary>
    [Mirrors("ploy_target")]
    public struct Target
    {
        /// <summary>Any other number can be a thing's id, 0 included.</summary>
        public const ulong NoThing = ulong.MaxValue;

        // Stored plus one, so that the default Target has no thing.
        private ulong thingPlusOne;
        public Vector3 Position;
        public TargetStatus Status;

        /// <summary>The game's own id for what is there, or NoThing. Claims are on it.</summary>
        public ulong Thing
        {
            get => unchecked(thingPlusOne - 1);
            set => thingPlusOne = unchecked(value + 1);
        }

        public static Target Missing => new Target { Status = TargetStatus.Missing };
        public static Target OutOfReach => new Target { Status = TargetStatus.OutOfReach };

        public static Target At(Vector3 position, ulong thing = NoThing)
        {
            return new Target { Thing = thing, Position = position, Status = TargetStatus.AtPosition };
        }
    }

    /// <summary>An agent's question about one of its targets.</summary>
    public unsafe struct TargetRequest
    {
        internal TargetRequest(Agent agent, NativeTargetRequest* request, Target last)
        {
            Agent = agent;
            Kind = agent.Context.Text(request->Kind);
            Action = agent.Context.Text(request->Action);
            Last = last;
            Keep = request->Keep != 0;
        }

        public Agent Agent { get; }
        /// <summary>The target's <c>kind</c> in the file.</summary>
        public string Kind { get; }
        /// <summary>The first action that has this target.</summary>
        public string Action { get; }
        public Target Last { get; }
        /// <summary>
        /// The agent is acting on Last.Thing or has claimed it: say where that is now, and choose no other.
        /// </summary>
        public bool Keep { get; }

        /// <summary>Whether to pass the thing over: another agent has claimed it, or this one failed at it.</summary>
        public bool IsTaken(ulong thing)
        {
            Agent.Check(Native.ploy_agent_is_taken(Agent.Ploy, Agent.Id, thing, out byte taken));
            return taken != 0;
        }
    }
}
