using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Ploy.Tests
{
    /// <summary>
    /// Runs each public method of the class that the first argument names, on an instance of its own.
    /// </summary>
    internal static class Runner
    {
        public static string[] Arguments { get; private set; }

        private static int Main(string[] arguments)
        {
            Arguments = arguments;
            Type type = Type.GetType("Ploy.Tests." + arguments[0], throwOnError: true);
            MethodInfo[] tests =
                type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly);
            int failures = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    object instance = Activator.CreateInstance(type);
                    using (instance as IDisposable) test.Invoke(instance, null);
                    Console.WriteLine($"ok      {test.Name}");
                }
                catch (TargetInvocationException failure)
                {
                    ++failures;
                    Console.WriteLine($"FAILED  {test.Name}: {failure.InnerException}");
                }
            }
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }
    }

    internal static class Assert
    {
        public static void True(bool holds, string claim)
        {
            if (!holds) throw new Exception("not so: " + claim);
        }

        public static void Equal<T>(T expected, T actual)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, actual))
            {
                throw new Exception($"expected {expected}, got {actual}");
            }
        }

        /// <summary>Compares with the items' texts, joined by commas.</summary>
        public static void Items<T>(string expected, IEnumerable<T> actual) =>
            Equal(expected, string.Join(", ", actual.Select(item => item.ToString())));

        public static T Throws<T>(Action action, string words = "")
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                True(error.Message.Contains(words), $"\"{error.Message}\" contains \"{words}\"");
                return error;
            }
            throw new Exception($"expected {typeof(T).Name}");
        }

        /// <summary>The first run may grow buffers.</summary>
        public static void NoGarbage(Action action)
        {
            action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            GC.KeepAlive(new byte[1]);
            True(GC.GetAllocatedBytesForCurrentThread() > before, "the runtime counts even one small allocation");
        }
    }

    internal abstract class WithContext : IDisposable
    {
        /// <summary>An agent that always wants to work, which takes a second unless it is bound.</summary>
        protected const string Worker = @"{""ploy"": 1,
            ""facts"": [{""name"": ""jobs"", ""type"": ""int"", ""min"": 0, ""max"": 99}],
            ""actions"": [{""name"": ""work"", ""duration"": 1, ""effects"": [""jobs += 1""]}],
            ""goals"": [{""name"": ""toil"", ""perform"": [""work""]}]}";

        protected readonly PloyContext Context = new PloyContext();
        protected readonly List<string> Log = new List<string>();

        public void Dispose() => Context.Dispose();

        /// <summary>Single quotes stand for double ones.</summary>
        protected static Source Json(string text) => new Source("test.ploy.json", text.Replace('\'', '"'));
        protected Blueprint Load(string text) => Context.Load(Json(text)).CreateBlueprint();
        protected Blueprint LoadSentry() => Context.LoadFile("samples/sentry.ploy.json").CreateBlueprint("sentry");

        protected static void Tick(Agent agent, int count = 1)
        {
            for (int done = 0; done < count; ++done) agent.Tick(0.1);
        }
    }
}
