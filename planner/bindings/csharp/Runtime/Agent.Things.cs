using System.Collections.Generic;
using Ploy.Interop;

namespace Ploy
{
    public sealed unsafe partial class Agent
    {
        /// <summary>
        /// The game's number for the agent itself, at first Things.None. An agent that <c>is</c> a thing needs one.
        /// </summary>
        public ulong Thing
        {
            get => Info.Thing;
            set => Check(Native.ploy_agent_set_thing(Ploy, Id, value));
        }

        /// <summary>The thing whose goal it works on, or Things.None.</summary>
        public ulong GoalThing => Info.GoalThing;
        /// <summary>What the current action is done to, or Things.None.</summary>
        public ulong ActionThing => Info.ActionThing;

        /// <summary>It ticks, plans and explains among these from now on. Null for none.</summary>
        public void SetThings(Things things) => Check(Native.ploy_agent_set_things(Ploy, Id, Things.IdOf(things)));

        /// <summary>Makes it know of all things or of none, and forgets what Know has said.</summary>
        public void KnowAll(bool known) => Check(Native.ploy_agent_know_all(Ploy, Id, known.ToByte()));
        public void Know(ulong thing, bool known) => Check(Native.ploy_agent_know(Ploy, Id, thing, known.ToByte()));

        /// <summary>Replaces the list's contents with the thing of each of GetSteps, or Things.None.</summary>
        public void GetStepThings(List<ulong> things)
        {
            Marshalling.NotNull(things, nameof(things));
            Check(Native.ploy_agent_list_step_things(Ploy, Id, null, 0, out uint count));
            if (Context.ThingBuffer.Length < count) Context.ThingBuffer = new ulong[2 * count];
            fixed(ulong* first = Context.ThingBuffer)
            {
                Check(Native.ploy_agent_list_step_things(Ploy, Id, first, count, out count));
            }
            things.Clear();
            for (int index = 0; index < count; ++index) things.Add(Context.ThingBuffer[index]);
        }

        public void GetThingTypes(List<string> types) => List(NameList.ThingTypes, types);
        /// <summary>Each gives the thing type that has the item, or null for the agent's own.</summary>
        public string GetThingTypeOfFact(string fact) => ThingTypeOf(NameList.Facts, fact);
        public string GetThingTypeOfAction(string action) => ThingTypeOf(NameList.Actions, action);
        public string GetThingTypeOfGoal(string goal) => ThingTypeOf(NameList.Goals, goal);

        /// <summary>Without a thing, Request and StartAction take the nearest that will do.</summary>
        public void Request(string action, ulong thing) =>
            Check(Native.ploy_agent_request_on(Ploy, Id, Name(action), thing));

        public bool StartAction(string action, ulong thing)
        {
            Check(Native.ploy_agent_start_action_on(Ploy, Id, Name(action), thing, out byte started));
            return started != 0;
        }

        private string ThingTypeOf(NameList list, string item)
        {
            Check(Native.ploy_agent_get_thing_type(Ploy, Id, list, Name(item), out Handle type));
            return Context.Text(type);
        }
    }
}
