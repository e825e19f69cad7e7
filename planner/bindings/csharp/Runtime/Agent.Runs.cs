using Ploy.Interop;

namespace Ploy
{
    /// <summary>One of the actions that an agent is running.</summary>
    public struct RunningAction
    {
        public string Action { get; internal set; }
        /// <summary>What it is done for. Null under a controller other than the planner.</summary>
        public string Goal { get; internal set; }
        public ulong Thing { get; internal set; }
        public ulong GoalThing { get; internal set; }
        public float Elapsed { get; internal set; }
        public bool Committed { get; internal set; }
    }

    public sealed unsafe partial class Agent
    {
        /// <summary>Only actions with <c>uses</c> run beside others.</summary>
        public int RunningCount
        {
            get {
                Check(Native.ploy_agent_get_run_count(Ploy, Id, out uint count));
                return (int)count;
            }
        }

        public RunningAction GetRunning(int index)
        {
            var run = new NativeRunInfo { Size = (uint)sizeof(NativeRunInfo) };
            Check(Native.ploy_agent_get_run(Ploy, Id, Marshalling.Unsigned(index, nameof(index)), ref run));
            return new RunningAction {
                Action = Context.Text(run.Action),
                Goal = Context.Text(run.Goal),
                Thing = run.Thing,
                GoalThing = run.GoalThing,
                Elapsed = (float)run.Elapsed,
                Committed = run.Committed != 0,
            };
        }

        /// <summary>Inside Control: cancels one of several that run, and says whether it could.</summary>
        public bool CancelAction(string action)
        {
            Check(Native.ploy_agent_cancel_run(Ploy, Id, Name(action), out byte cancelled));
            return cancelled != 0;
        }
    }
}
