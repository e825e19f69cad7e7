using Ploy.Interop;

namespace Ploy
{
    public sealed partial class Agent
    {
        /// <summary>Agents of this team share nothing.</summary>
        public const ulong NoTeam = ulong.MaxValue;

        /// <summary>Those of one Scheduler with the same number share facts and divide goals. At first it is 0.</summary>
        public ulong Team
        {
            get {
                Check(Native.ploy_agent_get_team(Ploy, Id, out ulong team));
                return team;
            }
            set => Check(Native.ploy_agent_set_team(Ploy, Id, value));
        }

        /// <summary>What a goal with <c>max_agents</c> costs it. Infinite if it has found no plan.</summary>
        public double GetBid(string goal, ulong thing = Things.None)
        {
            Check(Native.ploy_agent_get_bid(Ploy, Id, Name(goal), thing, out double cost));
            return cost;
        }
    }
}
