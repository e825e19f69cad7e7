using System;
using System.Collections.Generic;
using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>Ticks many agents under one search budget, and keeps their claims from clashing.</summary>
    public sealed unsafe class Scheduler : PloyObject
    {
        private readonly List<Agent> agents = new List<Agent>();
        private readonly HashSet<Agent> members = new HashSet<Agent>();
        /// <summary>Those of the tick under way, which Add and Remove leave alone.</summary>
        private readonly List<Agent> ticked = new List<Agent>();
        private Handle[] handles = new Handle[0];
        private Handle[] listeners = new Handle[0];
        private ulong nodesPerTick;
        private bool ticking;

        public Scheduler(PloyContext context, ulong nodesPerTick = 20000)
            : base(context)
        {
            Check(Native.ploy_scheduler_create(Ploy, nodesPerTick, out Id));
            this.nodesPerTick = nodesPerTick;
        }

        /// <summary>The search budget of all its agents together.</summary>
        public ulong NodesPerTick
        {
            get => nodesPerTick;
            set {
                Check(Native.ploy_scheduler_set_nodes_per_tick(Ploy, Id, value));
                nodesPerTick = value;
            }
        }

        /// <summary>Sets the memory for all paused searches: at least 1 MiB, and 48 MiB at first.</summary>
        public void LimitSearchBytes(ulong bytes) => Check(Native.ploy_scheduler_set_search_bytes(Ploy, Id, bytes));

        /// <summary>The memory that is spoken for by paused searches.</summary>
        public ulong SearchBytes => Info.SearchBytes;
        /// <summary>What the last tick searched.</summary>
        public ulong NodesUsed => Info.Nodes;
        /// <summary>Agents whose search is paused or has not had its turn.</summary>
        public int Waiting => (int)Info.Waiting;

        private NativeSchedulerInfo Info
        {
            get {
                var info = new NativeSchedulerInfo { Size = (uint)sizeof(NativeSchedulerInfo) };
                Check(Native.ploy_scheduler_get_info(Ploy, Id, ref info));
                return info;
            }
        }

        /// <summary>Agents are ticked in the order of adding. One that is disposed of leaves by itself.</summary>
        public void Add(Agent agent)
        {
            if (Marshalling.NotNull(agent, nameof(agent)).Context != Context)
            {
                throw new ArgumentException("The agent belongs to another context.", nameof(agent));
            }
            if (IsDisposed) throw new ObjectDisposedException(nameof(Scheduler));
            if (agent.IsDisposed) throw new ObjectDisposedException(nameof(Agent));
            if (members.Add(agent)) agents.Add(agent);
        }

        public bool Remove(Agent agent) => members.Remove(agent) && agents.Remove(agent);

        /// <summary>Each tick gives these to its agents. With null, it gives them those that any of them has.</summary>
        public void SetThings(Things things) => Check(Native.ploy_scheduler_set_things(Ploy, Id, Things.IdOf(things)));

        /// <summary>
        /// Lets its agents hear a noise. The maker's team takes no notice of it. A lasting one is made before each tick.
        /// </summary>
        public void MakeNoise(Vector3 position, double loudness, string tag = null, ulong maker = Things.None,
            ulong team = Agent.NoTeam, bool lasting = false)
        {
            IntPtr ploy = Ploy;
            var noise = new NativeNoise {
                Size = (uint)sizeof(NativeNoise),
                Position = position,
                ThingPlusOne = unchecked(maker + 1),
                Tag = Context.NameOrNone(tag),
                Loudness = loudness,
                TeamPlusOne = unchecked(team + 1),
                Lasting = lasting.ToByte(),
            };
            if (listeners.Length < agents.Count) listeners = new Handle[2 * agents.Count];
            for (int index = 0; index < agents.Count; ++index)
            {
                listeners[index] = agents[index].IsDisposed ? default(Handle) : agents[index].Id;
            }
            fixed(Handle* first = listeners) Check(Native.ploy_make_noise(ploy, first, (uint)agents.Count, ref noise));
        }

        public void Tick(double deltaTime)
        {
            if (ticking) throw new PloyException(Result.Invalid, "a scheduler cannot tick from inside its own tick");
            IntPtr ploy = Ploy;
            DropDisposed();
            if (handles.Length < agents.Count) handles = new Handle[2 * agents.Count];
            bool runs = Agent.IsTimeStep(deltaTime) && !IsDisposed;
            for (int index = 0; index < agents.Count; ++index)
            {
                Agent agent = agents[index];
                handles[index] = agent.Id;
                if (!runs || agent.InTick) continue;
                agent.InTick = true;
                ticked.Add(agent);
            }

            ticking = true;
            Exception error;
            fixed(Handle* first = handles)
            {
                error = Context.ErrorOf(Native.ploy_scheduler_tick(ploy, Id, first, (uint)agents.Count, deltaTime));
            }
            using (Context.EnterCallback())
            {
                foreach (Agent agent in ticked) agent.CollectEvents();
                ticked.Clear();
                ticking = false;
                Agent.RaiseEvents(Context);
            }
            Context.Conclude(error);
        }

        internal override Result Destroy() => Native.ploy_scheduler_destroy(Ploy, Id);

        private void DropDisposed()
        {
            int kept = 0;
            for (int index = 0; index < agents.Count; ++index)
            {
                if (agents[index].IsDisposed) members.Remove(agents[index]);
                else agents[kept++] = agents[index];
            }
            agents.RemoveRange(kept, agents.Count - kept);
        }
    }
}
