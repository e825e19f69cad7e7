using System;
using System.Collections.Generic;
using Ploy.Interop;

namespace Ploy
{
    /// <summary>Something that happened to an agent. Names that its kind does not use are null.</summary>
    public unsafe struct AgentEvent
    {
        private readonly uint index;
        private readonly long era;

        internal AgentEvent(Agent agent, uint place)
        {
            Agent = agent;
            index = place;
            era = agent.EventEra;
            NativeEvent read = agent.ReadEvent(place);
            Kind = read.Kind;
            Cause = read.Cause;
            Action = agent.Context.Text(read.Action);
            Goal = agent.Context.Text(read.Goal);
            OtherGoal = agent.Context.Text(read.OtherGoal);
            Slot = agent.Context.Text(read.Slot);
            State = agent.Context.Text(read.State);
            Thing = read.Thing;
            Claimed = read.Claimed;
            Holder = read.Holder;
            Trigger = read.Trigger;
        }

        public Agent Agent { get; }
        public EventKind Kind { get; }
        public Cause Cause { get; }
        public string Action { get; }
        public string Goal { get; }
        public string OtherGoal { get; }
        public string Slot { get; }
        public string State { get; }
        /// <summary>That of its action or, if it has none, of its goal. Things.None where there is none.</summary>
        public ulong Thing { get; }
        /// <summary>For Cause.Claimed and Cause.NoRoom: what is claimed, and the Thing of an agent that has it.</summary>
        public ulong Claimed { get; }
        public ulong Holder { get; }
        /// <summary>For the events that follow a search, what caused it.</summary>
        public Trigger Trigger { get; }

        private bool IsCurrent => Agent != null && !Agent.IsDisposed && era == Agent.EventEra;

        /// <summary>
        /// Replaces the list's contents with a new plan's steps. Call it before the agent's next tick.
        /// </summary>
        public void GetSteps(List<string> steps)
        {
            if (!IsCurrent) throw new InvalidOperationException("The agent has moved on since this event.");
            Marshalling.NotNull(steps, nameof(steps)).Clear();
            NativeEvent read = Agent.ReadEvent(index);
            for (int step = 0; step < read.StepCount; ++step) steps.Add(Agent.Context.Text(read.Steps[step]));
        }

        /// <summary>The same for the thing of each step.</summary>
        public void GetStepThings(List<ulong> things)
        {
            if (!IsCurrent) throw new InvalidOperationException("The agent has moved on since this event.");
            Marshalling.NotNull(things, nameof(things)).Clear();
            NativeEvent read = Agent.ReadEvent(index);
            for (int step = 0; step < read.StepCount; ++step) things.Add(read.StepThings[step]);
        }

        /// <summary>In a designer's words until the agent's next tick, and in brief after that.</summary>
        public override string ToString()
        {
            if (!IsCurrent) return $"{Kind} {Action ?? Goal ?? Slot}".TrimEnd();
            byte* text;
            Agent.Check(Native.ploy_agent_describe_event(Agent.Ploy, Agent.Id, index, out text));
            return Marshalling.Decode(text);
        }
    }

    public sealed unsafe partial class Agent
    {
        /// <summary>Goes up each time that its native events are replaced.</summary>
        internal long EventEra;
        internal bool InTick;

        /// <summary>
        /// Everything that happened, in order. All events are raised after the tick, not in the midst of it.
        /// </summary>
        public event Action<AgentEvent> EventRaised;
        /// <summary>There is a new plan, or no plan.</summary>
        public event Action<AgentEvent> PlanChanged;
        public event Action<AgentEvent> ActionStarted;
        /// <summary>An action has finished, failed or been cancelled.</summary>
        public event Action<AgentEvent> ActionEnded;
        public event Action<AgentEvent> PartChanged;

        internal static bool IsTimeStep(double deltaTime) => deltaTime >= 0 && deltaTime <= 1e15;

        internal NativeEvent ReadEvent(uint index)
        {
            var read = new NativeEvent { Size = (uint)sizeof(NativeEvent) };
            Check(Native.ploy_agent_get_event(Ploy, Id, index, ref read));
            return read;
        }

        /// <summary>Ends the agent's part in a tick. Events are all read before any handler can change them.</summary>
        internal void CollectEvents()
        {
            InTick = false;
            ++EventEra;
            if (IsDisposed || (EventRaised ?? PlanChanged ?? ActionStarted ?? ActionEnded ?? PartChanged) == null)
            {
                return;
            }
            Check(Native.ploy_agent_get_event_count(Ploy, Id, out uint count));
            for (uint index = 0; index < count; ++index) Context.Events.Enqueue(new AgentEvent(this, index));
        }

        /// <summary>Events that a handler causes join the end of the queue, so each agent's come in order.</summary>
        internal static void RaiseEvents(PloyContext context)
        {
            if (context.RaisingEvents) return;
            context.RaisingEvents = true;
            while (context.Events.Count > 0)
            {
                AgentEvent happened = context.Events.Dequeue();
                happened.Agent.Raise(happened.Agent.EventRaised, happened);
                happened.Agent.Raise(happened.Agent.HandlerFor(happened.Kind), happened);
            }
            context.RaisingEvents = false;
        }

        private void Advance(double deltaTime, bool halt)
        {
            IntPtr ploy = Ploy;
            // A halt inside a tick is part of that tick, and a tick that is refused replaces no events.
            bool own = !InTick && IsTimeStep(deltaTime);
            if (own) InTick = true;
            Result result = halt ? Native.ploy_agent_halt(ploy, Id) : Native.ploy_agent_tick(ploy, Id, deltaTime);
            Exception error = Context.ErrorOf(result);
            if (own)
            {
                using (Context.EnterCallback())
                {
                    CollectEvents();
                    RaiseEvents(Context);
                }
            }
            Context.Conclude(error);
        }

        private Action<AgentEvent> HandlerFor(EventKind kind)
        {
            switch (kind)
            {
                case EventKind.Plan:
                case EventKind.NoPlan:
                    return PlanChanged;
                case EventKind.Start:
                    return ActionStarted;
                case EventKind.Finish:
                case EventKind.Fail:
                case EventKind.Cancel:
                    return ActionEnded;
                case EventKind.Part:
                    return PartChanged;
                default:
                    return null;
            }
        }

        private void Raise(Action<AgentEvent> handler, AgentEvent happened)
        {
            if (handler == null || IsDisposed) return;
            try
            {
                handler(happened);
            }
            catch (Exception error)
            {
                Context.Postpone(error);
            }
        }
    }
}
