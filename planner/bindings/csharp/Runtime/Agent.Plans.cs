using System.Collections.Generic;
using Ploy.Interop;

namespace Ploy
{
    public struct Step
    {
        public string Action { get; internal set; }
        /// <summary>All that the step costs.</summary>
        public double Cost { get; internal set; }
        /// <summary>The part of the cost that is travel.</summary>
        public double Travel { get; internal set; }
        /// <summary>The part of the cost that is waiting for a cooldown or for room.</summary>
        public double Wait { get; internal set; }
        /// <summary>What it is done to, or Things.None.</summary>
        public ulong Thing { get; internal set; }

        public override string ToString() => Action;
    }

    public sealed class Plan
    {
        internal Plan() { }

        public PlanStatus Status { get; internal set; }
        public string Goal { get; internal set; }
        /// <summary>The thing whose goal it is, or Things.None.</summary>
        public ulong GoalThing { get; internal set; }
        public double Cost { get; internal set; }
        /// <summary>No plan costs less. It is under Cost where the status is Approximate.</summary>
        public double LowerBound { get; internal set; }
        public ulong Expanded { get; internal set; }
        public IReadOnlyList<Step> Steps { get; internal set; }
    }

    /// <summary>One line of an explanation. Names are null where it is about none.</summary>
    public struct ExplanationLine
    {
        public LineKind Kind { get; internal set; }
        /// <summary>It explains the nearest line before it that is less deep.</summary>
        public int Depth { get; internal set; }
        public string Text { get; internal set; }
        public string Goal { get; internal set; }
        public string Action { get; internal set; }
        public string Fact { get; internal set; }
        /// <summary>The one thing that it is about, or Things.None.</summary>
        public ulong Thing { get; internal set; }
    }

    public sealed class Explanation
    {
        private readonly string text;

        internal unsafe Explanation(PloyContext context, Handle id)
        {
            try
            {
                byte* whole;
                context.Check(Native.ploy_explanation_get_text(context.Pointer, id, out whole));
                text = Marshalling.Decode(whole);
                context.Check(Native.ploy_explanation_get_line_count(context.Pointer, id, out uint count));
                var lines = new ExplanationLine[count];
                var line = new NativeLine { Size = (uint)sizeof(NativeLine) };
                for (uint index = 0; index < count; ++index)
                {
                    context.Check(Native.ploy_explanation_get_line(context.Pointer, id, index, ref line));
                    lines[index] = new ExplanationLine {
                        Kind = line.Kind,
                        Depth = (int)line.Depth,
                        Text = Marshalling.Decode(line.Text),
                        Goal = context.Text(line.Goal),
                        Action = context.Text(line.Action),
                        Fact = context.Text(line.Fact),
                        Thing = line.Thing,
                    };
                }
                Lines = lines;
            }
            finally
            {
                Native.ploy_explanation_destroy(context.Pointer, id);
            }
        }

        public IReadOnlyList<ExplanationLine> Lines { get; }

        /// <summary>All its lines, indented by depth.</summary>
        public override string ToString() => text;
    }

    public sealed unsafe partial class Agent
    {
        /// <summary>Plans to the end from how the agent stands, and leaves it as it was.</summary>
        /// <param name="goal">By default, the wanted, unmet goal of highest priority that has a plan.</param>
        /// <param name="maxNodes">By default the agent's own, as is the weight.</param>
        /// <param name="goalThing">For a goal of a thing type, the thing whose goal it is.</param>
        public Plan FindPlan(string goal = null, ulong maxNodes = 0, double weight = 0, ulong goalThing = Things.None)
        {
            NativeQuery query = Query(goal, maxNodes, weight, goalThing);
            var plan = new NativePlan { Size = (uint)sizeof(NativePlan) };
            Check(Native.ploy_agent_find_plan(Ploy, Id, ref query, ref plan));
            var steps = new Step[plan.StepCount];
            for (int index = 0; index < steps.Length; ++index)
            {
                NativeStep step = plan.Steps[index];
                steps[index] = new Step {
                    Action = Context.Text(step.Action),
                    Cost = step.Cost,
                    Travel = step.Travel,
                    Wait = step.Wait,
                    Thing = step.Thing,
                };
            }
            return new Plan {
                Status = plan.Status,
                Goal = Context.Text(plan.Goal),
                GoalThing = plan.GoalThing,
                Cost = plan.Cost,
                LowerBound = plan.LowerBound,
                Expanded = plan.Expanded,
                Steps = steps,
            };
        }

        /// <summary>Where each goal stands, and for those with no plan, why not and what would give them one.</summary>
        public Explanation Explain(string goal = null, ulong maxNodes = 0, ulong goalThing = Things.None)
        {
            NativeQuery query = Query(goal, maxNodes, 0, goalThing);
            Check(Native.ploy_agent_explain(Ploy, Id, ref query, out Handle explanation));
            return new Explanation(Context, explanation);
        }

        /// <summary>Why the plan does not use an action.</summary>
        public Explanation WhyNot(string action, string goal = null, ulong maxNodes = 0, ulong goalThing = Things.None)
        {
            NativeQuery query = Query(goal, maxNodes, 0, goalThing);
            Check(Native.ploy_agent_why_not(Ploy, Id, ref query, Name(action), out Handle explanation));
            return new Explanation(Context, explanation);
        }

        /// <summary>Why the plan does not use a thing: for that action, or by default for any.</summary>
        public Explanation WhyNot(ulong thing, string action = null, string goal = null, ulong maxNodes = 0,
            ulong goalThing = Things.None)
        {
            NativeQuery query = Query(goal, maxNodes, 0, goalThing);
            Handle name = Context.NameOrNone(action);
            Check(Native.ploy_agent_why_not_on(Ploy, Id, ref query, name, thing, out Handle explanation));
            return new Explanation(Context, explanation);
        }

        private NativeQuery Query(string goal, ulong maxNodes, double weight, ulong goalThing)
        {
            return new NativeQuery {
                Size = (uint)sizeof(NativeQuery),
                Goal = Context.NameOrNone(goal),
                MaxNodes = maxNodes,
                Weight = weight,
                GoalThingPlusOne = unchecked(goalThing + 1),
            };
        }
    }
}
