using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Ploy.Tests
{
    /// <summary>What ploy.h declares. Its declarations are plain enough for regular expressions.</summary>
    internal sealed class Header
    {
        public const string Folder = "planner/bindings/c/include";

        public struct Variable
        {
            /// <summary>Without <c>const</c> or spaces, such as <c>char**</c>.</summary>
            public string Type;
            public string Name;
        }

        /// <summary>For functions and callback types, the result and then each parameter.</summary>
        public readonly Dictionary<string, Variable[]> Functions, Callbacks, Structs;
        public readonly Dictionary<string, string[]> Enums;

        public Header()
        {
            string text = string.Concat(Directory.GetFiles(Folder + "/ploy/c").Select(File.ReadAllText));
            text = Regex.Replace(text, @"/\*.*?\*/", "", RegexOptions.Singleline);
            Functions = All(text, @"\nPLOY_API ([^(]*?)(\w+)\(([^)]*)\);").ToDictionary(found => found[2], Signature);
            Callbacks = All(text, @"typedef (\w+ )\(\*(\w+)\)\(([^)]*)\);").ToDictionary(found => found[2], Signature);
            Structs = All(text, @"typedef struct (\w+) \{([^}]*)\}")
                          .ToDictionary(found => found[1], found => Variables(found[2], ';'));
            Enums = All(text, @"typedef int32_t (\w+);\s*enum \{([^}]*)\}")
                        .ToDictionary(found => found[1],
                            found => All(found[2], @"(\w+) =").Select(constant => constant[1]).ToArray());
        }

        private static IEnumerable<string[]> All(string text, string pattern) =>
            Regex.Matches(text, pattern).Cast<Match>().Select(Groups);

        private static string[] Groups(Match match) => match.Groups.Cast<Group>().Select(one => one.Value).ToArray();

        private static Variable[] Signature(string[] found) => Variables($"{found[1]}result,{found[3]}", ',');

        private static Variable[] Variables(string list, char separator)
        {
            return list.Split(separator)
                .Select(item => Regex.Match(item.Trim(), @"^(.*[\s*])(\w+)$", RegexOptions.Singleline))
                .Where(match => match.Success)
                .Select(match => new Variable {
                    Type = Regex.Replace(match.Groups[1].Value, @"\bconst\b|\s", ""),
                    Name = match.Groups[2].Value,
                })
                .ToArray();
        }
    }
}
