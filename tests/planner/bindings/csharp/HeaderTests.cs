using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

namespace Ploy.Tests
{
    /// <summary>Holds the wrapper's P/Invoke declarations, structs, enums and callbacks against ploy.h.</summary>
    internal sealed class HeaderTests
    {
        private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        private const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Assembly Wrapper = typeof(PloyContext).Assembly;
        private static readonly Type Native = Wrapper.GetType("Ploy.Interop.Native");

        private readonly Header header = new Header();
        private readonly Dictionary<string, Type> mirrors = new Dictionary<string, Type>();
        private readonly Dictionary<string, string> prefixes = new Dictionary<string, string>();
        private readonly Dictionary<string, Type> plain = new Dictionary<string, Type> {
            ["void"] = typeof(void),
            ["bool"] = typeof(byte),
            ["char"] = typeof(byte),
            ["int32_t"] = typeof(int),
            ["uint32_t"] = typeof(uint),
            ["uint64_t"] = typeof(ulong),
            ["size_t"] = typeof(UIntPtr),
            ["float"] = typeof(float),
            ["double"] = typeof(double),
            ["ploy_context*"] = typeof(IntPtr),
            ["ploy_vec3"] = typeof(Vector3),
        };

        public HeaderTests()
        {
            foreach (Type type in Wrapper.GetTypes())
            {
                CustomAttributeData mark =
                    type.CustomAttributes.FirstOrDefault(one => one.AttributeType.Name == "MirrorsAttribute");
                if (mark == null) continue;
                mirrors.Add((string)mark.ConstructorArguments[0].Value, type);
                prefixes.Add((string)mark.ConstructorArguments[0].Value, (string)mark.ConstructorArguments[1].Value);
            }
            foreach (var handle in header.Structs.Where(one => one.Value.Length == 1 && one.Value[0].Name == "id"))
            {
                mirrors[handle.Key] = mirrors["ploy_name"];
            }
        }

        public void EveryFunctionIsDeclaredWithItsTypes()
        {
            var declared = Native.GetMethods(Statics).ToDictionary(method => method.Name);
            Assert.True(declared.Count > 100, "the declarations were found");
            Assert.Items("",
                header.Functions.Keys.Except(declared.Keys).Concat(declared.Keys.Except(header.Functions.Keys)));
            foreach (var function in header.Functions)
            {
                MethodInfo method = declared[function.Key];
                Assert.Equal(CallingConvention.Cdecl,
                    method.GetCustomAttribute<DllImportAttribute>().CallingConvention);
                CompareSignature(function.Key, function.Value, method);
                Marshal.Prelink(method);
            }
        }

        public void EveryCallbackIsAStaticMethodThatIl2CppCanExport()
        {
            // The wrapper throws exceptions, and so has no use for the error callback.
            foreach (var callback in header.Callbacks.Where(one => one.Key != "ploy_error_fn"))
            {
                Type type = mirrors[callback.Key];
                Assert.Equal(CallingConvention.Cdecl,
                    type.GetCustomAttribute<UnmanagedFunctionPointerAttribute>().CallingConvention);
                CompareSignature(callback.Key, callback.Value, type.GetMethod("Invoke"));
            }
            Type callbacks = Wrapper.GetType("Ploy.Interop.Callbacks");
            foreach (var exported in callbacks.GetFields(Statics).Where(field => field.FieldType == typeof(IntPtr)))
            {
                MethodInfo method = callbacks.GetMethod("On" + exported.Name, Statics);
                CustomAttributeData mark = method.CustomAttributes.Single();
                Assert.Equal("AOT.MonoPInvokeCallbackAttribute", mark.AttributeType.FullName);
                Delegate.CreateDelegate((Type)mark.ConstructorArguments[0].Value, method);
            }
        }

        public void TheCCompilerAgreesOnEveryLayoutAndConstant()
        {
            var claims = new List<string> {
                $"PLOY_API_LEVEL == {Native.GetField("ApiLevel").GetValue(null)}",
                $"PLOY_STATE_BYTES == {Native.GetField("StateBytes").GetValue(null)}",
                $"PLOY_NO_THING == {Target.NoThing}U",
                $"sizeof(ploy_vec3) == {Marshal.SizeOf<Vector3>()}",
            };
            foreach (var item in header.Structs.Where(one => one.Key != "ploy_vec3"))
            {
                claims.AddRange(Layout(item.Key, item.Value));
            }
            foreach (var item in header.Enums) claims.AddRange(Constants(item.Key, item.Value));
            Assert.True(claims.Count > 250, "the header was read");
            Assert.Equal("", Disproved(claims));
            Assert.True(Disproved(new[] { "sizeof(ploy_vec3) == 16" }).Contains("== 16"), "a false claim is caught");
        }

        private IEnumerable<string> Layout(string name, Header.Variable[] members)
        {
            Type type = mirrors[name];
            FieldInfo[] fields = type.GetFields(Fields);
            Assert.Equal(string.Join(" ", members.Select(member => Plain(member.Name))),
                string.Join(" ", fields.Select(field => Plain(field.Name))));
            yield return $"sizeof({name}) == {Marshal.SizeOf(type)}";
            for (int index = 0; index < fields.Length; ++index)
            {
                CompareType(name, members[index], fields[index].FieldType);
                yield return $"offsetof({name}, {members[index].Name}) == {Marshal.OffsetOf(type, fields[index].Name)}";
            }
        }

        private IEnumerable<string> Constants(string name, string[] constants)
        {
            Type type = mirrors[name];
            Assert.Equal(typeof(int), Enum.GetUnderlyingType(type));
            Assert.Equal(constants.Length, Enum.GetNames(type).Length);
            foreach (string constant in constants)
            {
                string own = Plain(constant.Replace(prefixes[name], "").Replace("PLOY_", ""));
                yield return $"{constant} == {(int)Enum.Parse(type, own, ignoreCase: true)}";
            }
        }

        private static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

        private void CompareSignature(string name, Header.Variable[] signature, MethodInfo method)
        {
            ParameterInfo[] parameters = method.GetParameters();
            Assert.Equal(name + string.Concat(signature.Skip(1).Select(one => " " + Plain(one.Name))),
                name + string.Concat(parameters.Select(one => " " + Plain(one.Name))));
            CompareType(name, signature[0], method.ReturnType);
            for (int index = 0; index < parameters.Length; ++index)
            {
                CompareType(name, signature[index + 1], parameters[index].ParameterType);
            }
        }

        private void CompareType(string owner, Header.Variable variable, Type type) =>
            Assert.True(Suits(variable.Type, type), $"{type} suits {variable.Type} {variable.Name} of {owner}");

        private bool Suits(string native, Type type)
        {
            if (plain.TryGetValue(native, out Type wanted)) return type == wanted;
            if (type == typeof(IntPtr)) return native == "void*" || header.Callbacks.ContainsKey(native);
            if (!native.EndsWith("*")) return type == mirrors[native];
            return (type.IsPointer || type.IsByRef) &&
                Suits(native.Substring(0, native.Length - 1), type.GetElementType());
        }

        /// <summary>The C compiler's complaints about the claims.</summary>
        private static string Disproved(IEnumerable<string> claims)
        {
            var source = new StringBuilder("#include <ploy/ploy.h>\n");
            foreach (string claim in claims) source.Append($"_Static_assert({claim}, \"{claim}\");\n");
            var start = new ProcessStartInfo(Runner.Arguments[1], $"-std=c11 -fsyntax-only -I{Header.Folder} -x c -") {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardError = true,
            };
            using (Process compiler = Process.Start(start))
            {
                compiler.StandardInput.Write(source);
                compiler.StandardInput.Close();
                string complaints = compiler.StandardError.ReadToEnd();
                compiler.WaitForExit();
                return compiler.ExitCode == 0 ? "" : "refused: " + complaints;
            }
        }
    }
}
