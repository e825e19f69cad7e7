using System;
using Ploy.Interop;

namespace Ploy
{
    /// <summary>How much an agent thinks. Read a blueprint's, change them, and assign them back.</summary>
    [Mirrors("ploy_agent_options")]
    public struct AgentOptions
    {
        internal uint Size;
        /// <summary>The most that Agent.Tick searches in one tick. A Scheduler has its own budget instead.</summary>
        public ulong NodesPerTick;
        /// <summary>After this many nodes a search settles for its best plan, or is out of budget.</summary>
        public ulong MaxNodes;
        /// <summary>Plans cost at most this many times the cheapest.</summary>
        public double Weight;
        /// <summary>The least seconds between searches that only a moving target or a drifting float causes.</summary>
        public double DriftInterval;
        /// <summary>The least seconds before a goal that ran out of budget is tried again.</summary>
        public double OutOfBudgetInterval;
        /// <summary>Seconds for which a failed action is avoided, unless the file says.</summary>
        public double Backoff;
        private byte waitForCheapest;

        /// <summary>Waits until a search has ended, in place of starting on the best plan so far.</summary>
        public bool WaitForCheapest
        {
            get => waitForCheapest != 0;
            set => waitForCheapest = (byte)(value ? 1 : 0);
        }
    }

    /// <summary>
    /// One of a file's agents, with the strategies and options that agents made from now on start with.
    /// </summary>
    public sealed unsafe class Blueprint : PloyObject
    {
        private Strategy[] strategies = new Strategy[0];

        internal Blueprint(PloyContext context, Handle id)
            : base(context)
        {
            Id = id;
        }

        public AgentOptions Options
        {
            get {
                var options = new AgentOptions { Size = (uint)sizeof(AgentOptions) };
                Check(Native.ploy_blueprint_get_options(Ploy, Id, ref options));
                return options;
            }
            set {
                value.Size = (uint)sizeof(AgentOptions);
                Check(Native.ploy_blueprint_set_options(Ploy, Id, ref value));
            }
        }

        /// <summary>
        /// Binds the action of this name or, if there is none, every <c>do</c> that names this strategy.
        /// </summary>
        /// <param name="run">Called each tick. Without it, the action lasts for its duration.</param>
        /// <param name="start">Every start gets exactly one stop.</param>
        public void On(string name, Func<ActionContext, Progress> run = null, Action<ActionContext> start = null,
            Action<ActionContext, Ending> stop = null)
        {
            NativeStrategy strategy = new Strategy(start, run, stop).AppendTo(ref strategies);
            Check(Native.ploy_blueprint_on(Ploy, Id, Name(name), ref strategy));
        }

        /// <summary>Binds a strategy's name, even one that only a part fitted later will use.</summary>
        public void OnStrategy(string name, Func<ActionContext, Progress> run = null,
            Action<ActionContext> start = null, Action<ActionContext, Ending> stop = null)
        {
            NativeStrategy strategy = new Strategy(start, run, stop).AppendTo(ref strategies);
            Check(Native.ploy_blueprint_on_strategy(Ploy, Id, Name(name), ref strategy));
        }

        /// <summary>Drops the binding of this name, so that a reload may do away with it.</summary>
        public void Off(string name) => Check(Native.ploy_blueprint_off(Ploy, Id, Name(name)));

        /// <summary>Throws, with a list, if a strategy is not bound, or a name or an option was refused.</summary>
        public void CheckBindings() => Check(Native.ploy_blueprint_check(Ploy, Id));

        /// <summary>Builds any tables that were left when it was made, as only a very large file has.</summary>
        public void Prepare() => Check(Native.ploy_blueprint_prepare(Ploy, Id));

        public Agent CreateAgent(object userData = null) => new Agent(this, strategies) { UserData = userData };

        internal override Result Destroy() => Native.ploy_blueprint_destroy(Ploy, Id);
    }
}
