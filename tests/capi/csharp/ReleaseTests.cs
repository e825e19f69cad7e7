using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Ploy.Tests
{
    /// <summary>What every release must keep, so that older programs and scenes still work.</summary>
    internal sealed class ReleaseTests
    {
        private const string Package = "planner/capi/csharp/";

        /// <summary>The file holds the declarations of API level 1, and never changes.</summary>
        public void TheCApiKeepsItsFirstLevel()
        {
            var header = new Header();
            string[] first = File.ReadAllLines("tests/capi/level1.txt"), now = Declarations(header).ToArray();
            Assert.Items("", first.Where(line => !now.Any(kept => Keeps(kept, line))));
            // Anything new needs a new level.
            if (header.Values["PLOY_API_LEVEL"] == "1") Assert.Items("", now.Except(first));
        }

        public void ThePackageHasTheProjectsVersion()
        {
            Match version = Regex.Match(File.ReadAllText(Package + "package.json"), @"""version"": ""(.*)""");
            Assert.Equal(Runner.Arguments[2], version.Groups[1].Value);
        }

        /// <summary>Scenes, prefabs and other assemblies refer to these by GUID, and not by name.</summary>
        public void UnitysReferencesStayGood()
        {
            Assert.Equal("efea8ccb4afa42418490ebd37933f4e0", GuidOf("Ploy.asmdef"));
            Assert.Equal("0d48d16718b544c2b4d10f308eb9fcfa", GuidOf("Unity/PloyAgent.cs"));
            Assert.Equal("0092df770bcd4da9afc2f7db1ffd9cfd", GuidOf("Unity/PloyRuntime.cs"));
        }

        private static string GuidOf(string asset) =>
            Regex.Match(File.ReadAllText($"{Package}Runtime/{asset}.meta"), @"guid: (\w+)").Groups[1].Value;

        private static bool Keeps(string now, string before) =>
            now == before || (before.Contains("{ uint32_t size;") && now.StartsWith(before.TrimEnd('}')));

        private static IEnumerable<string> Declarations(Header header)
        {
            foreach (var value in header.Values.Where(one => one.Key != "PLOY_API_LEVEL"))
            {
                yield return $"{value.Key} = {value.Value}";
            }
            foreach (string name in header.Enums.Keys) yield return $"int32_t {name}";
            foreach (var item in header.Structs)
            {
                yield return $"{item.Key} {{ {string.Concat(item.Value.Select(one => $"{one.Type} {one.Name}; "))}}}";
            }
            foreach (var item in header.Callbacks.Concat(header.Functions))
            {
                string parameters = string.Join(", ", item.Value.Skip(1).Select(one => one.Type));
                yield return $"{item.Value[0].Type} {item.Key}({parameters})";
            }
        }
    }
}
