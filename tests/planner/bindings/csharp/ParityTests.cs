using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Ploy.Tests
{
    /// <summary>Holds the wrapper's default arguments against the C++ headers, since C has none.</summary>
    internal sealed class ParityTests : WithContext
    {
        public void EachBehaviourHasTheDefaultsOfCpp()
        {
            string cpp = Code(Directory.GetFiles("steering/include/ploy/steering"));
            int compared = 0;
            foreach (MethodInfo method in typeof(Mover).GetMethods())
            {
                foreach (ParameterInfo parameter in method.GetParameters())
                {
                    if (!(parameter.DefaultValue is float || parameter.DefaultValue is bool)) continue;
                    string written = DefaultIn(Declaration(cpp, Snake(method.Name)), Snake(parameter.Name));
                    string place = $"{method.Name} {parameter.Name} ";
                    Assert.Equal(place + Parse(written), place + parameter.DefaultValue);
                    ++compared;
                }
            }
            Assert.True(compared > 15, "the defaults were found");
        }

        public void ASchedulerHasTheBudgetOfCpp()
        {
            string written = DefaultIn(Code("planner/agent/include/ploy/agent/scheduler.hpp"), "nodes_per_tick");
            Assert.Equal(ulong.Parse(written.Replace("'", "")), new Scheduler(Context).NodesPerTick);
        }

        public void ThingZeroIsAThingAndTheDefaultIsNone()
        {
            Agent agent = Load("{'ploy': 1, 'actions': [{'name': 'dig', 'target': {'kind': 'mine'}}]}").CreateAgent();
            Func<Target, ulong> roundTrip = target =>
            {
                agent.SetTarget("mine", target);
                return agent.GetTarget("mine").Thing;
            };
            Assert.Equal(Target.NoThing, agent.GetTarget("mine").Thing);
            Assert.Equal(0UL, roundTrip(Target.At(Vector3.One, 0)));
            Assert.Equal(Target.NoThing, roundTrip(Target.At(Vector3.One)));
            Assert.Equal(Target.NoThing, roundTrip(default(Target)));
        }

        private static string Code(params string[] headers) =>
            Regex.Replace(string.Concat(headers.Select(File.ReadAllText)), "//.*", "");

        private static string Snake(string name) => Regex.Replace(name, @"\B[A-Z]", "_$0").ToLowerInvariant();

        /// <summary>A behaviour's parameters, and then the members of the settings that it takes.</summary>
        private static string Declaration(string cpp, string behaviour)
        {
            string parameters = Regex.Match(cpp, $@"Steering<D> {behaviour}\([^;]*;").Value;
            string settings = Regex.Match(parameters, @"\w+Settings|Region").Value;
            return parameters + Regex.Match(cpp, $@"(?s)struct {settings} \{{.*?\n\}};").Value;
        }

        private static string DefaultIn(string code, string name) =>
            Regex.Match(code, $@"\b{name} = ([^,;)]+)").Groups[1].Value;

        /// <summary>For no limit, C++ has the largest float and C# has infinity.</summary>
        private static object Parse(string written)
        {
            if (written == "full_speed" || written.Contains("::max")) return float.PositiveInfinity;
            if (bool.TryParse(written, out bool flag)) return flag;
            return float.Parse(written.TrimEnd('F'), CultureInfo.InvariantCulture);
        }
    }
}
