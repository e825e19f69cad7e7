using System.IO;
using System.Text.RegularExpressions;

namespace Ploy.Tests
{
    /// <summary>The Unity package's own files.</summary>
    internal sealed class PackageTests
    {
        private const string Package = "planner/bindings/csharp/";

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
    }
}
