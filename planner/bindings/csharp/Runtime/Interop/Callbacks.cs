using System;
using System.Runtime.InteropServices;
using AOT;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy.Interop
{
    /// <summary>
    /// The functions that native code calls. IL2CPP can only export static methods, so each finds its object through a
    /// GCHandle. None lets an exception out, since unwinding through native frames is undefined.
    /// </summary>
    internal static unsafe class Callbacks
    {
        [Mirrors("ploy_start_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate void StartFunction(NativeActionCall* call);
        [Mirrors("ploy_run_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate Progress RunFunction(NativeActionCall* call);
        [Mirrors("ploy_stop_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate void StopFunction(NativeActionCall* call, Ending ending);
        [Mirrors("ploy_resolve_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate void ResolveFunction(NativeTargetRequest* request, Target* target);
        [Mirrors("ploy_agent_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate void AgentFunction(IntPtr context, Handle agent, IntPtr agentData);
        [Mirrors("ploy_write_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate byte WriteFunction(void* bytes, UIntPtr byteCount, IntPtr userData);
        [Mirrors("ploy_distance_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate double DistanceFunction(Vector3* start, Vector3* end, IntPtr userData);
        [Mirrors("ploy_job_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        internal delegate void JobFunction(uint index, IntPtr jobData);
        [Mirrors("ploy_parallel_for_fn"), UnmanagedFunctionPointer(Native.Cdecl)]
        private delegate void ParallelForFunction(uint count, IntPtr job, IntPtr jobData, IntPtr userData);

        public static readonly IntPtr Start = Export<StartFunction>(OnStart);
        public static readonly IntPtr Run = Export<RunFunction>(OnRun);
        public static readonly IntPtr Stop = Export<StopFunction>(OnStop);
        public static readonly IntPtr Resolve = Export<ResolveFunction>(OnResolve);
        public static readonly IntPtr Control = Export<AgentFunction>(OnControl);
        public static readonly IntPtr Destroyed = Export<AgentFunction>(OnDestroyed);
        public static readonly IntPtr Write = Export<WriteFunction>(OnWrite);
        public static readonly IntPtr Distance = Export<DistanceFunction>(OnDistance);
        public static readonly IntPtr ParallelFor = Export<ParallelForFunction>(OnParallelFor);

        public static IntPtr Keep(object target) => GCHandle.ToIntPtr(GCHandle.Alloc(target));
        public static void Release(IntPtr kept) => GCHandle.FromIntPtr(kept).Free();

        private static T Find<T>(IntPtr kept) => (T)GCHandle.FromIntPtr(kept).Target;

        private static IntPtr Export<T>(T function)
        {
            // The pointer works only while the delegate lives.
            Keep(function);
            return Marshal.GetFunctionPointerForDelegate(function);
        }

        private enum Phase
        {
            Start,
            Run,
            Stop
        }

        private static Progress CallStrategy(NativeActionCall* call, Phase phase, Ending ending)
        {
            Agent agent = Find<Agent>(call->AgentData);
            IntPtr outerState = agent.StateMemory;
            agent.StateMemory = call->State;
            using (agent.Context.EnterCallback())
            {
                try
                {
                    Strategy strategy = agent.Strategies[(int)call->UserData];
                    var action = new ActionContext(agent, call);
                    if (phase == Phase.Run) return strategy.Run(action);
                    if (phase == Phase.Start) strategy.Start(action);
                    else strategy.Stop(action, ending);
                }
                catch (Exception error)
                {
                    agent.Context.Postpone(error);
                }
                finally
                {
                    agent.StateMemory = outerState;
                }
            }
            return Progress.Failed;
        }

        [MonoPInvokeCallback(typeof(StartFunction))]
        private static void OnStart(NativeActionCall* call) => CallStrategy(call, Phase.Start, default(Ending));

        [MonoPInvokeCallback(typeof(RunFunction))]
        private static Progress OnRun(NativeActionCall* call) => CallStrategy(call, Phase.Run, default(Ending));

        [MonoPInvokeCallback(typeof(StopFunction))]
        private static void OnStop(NativeActionCall* call, Ending ending) => CallStrategy(call, Phase.Stop, ending);

        [MonoPInvokeCallback(typeof(ResolveFunction))]
        private static void OnResolve(NativeTargetRequest* request, Target* target)
        {
            Agent agent = Find<Agent>(request->AgentData);
            using (agent.Context.EnterCallback())
            {
                try
                {
                    *target = agent.ResolveTarget(new TargetRequest(agent, request, *target));
                }
                catch (Exception error)
                {
                    *target = Target.Missing;
                    agent.Context.Postpone(error);
                }
            }
        }

        [MonoPInvokeCallback(typeof(AgentFunction))]
        private static void OnControl(IntPtr context, Handle handle, IntPtr agentData)
        {
            Agent agent = Find<Agent>(agentData);
            using (agent.Context.EnterCallback())
            {
                try
                {
                    agent.Control(agent);
                }
                catch (Exception error)
                {
                    agent.Context.Postpone(error);
                }
            }
        }

        [MonoPInvokeCallback(typeof(AgentFunction))]
        private static void OnDestroyed(IntPtr context, Handle handle, IntPtr agentData) => Release(agentData);

        [MonoPInvokeCallback(typeof(WriteFunction))]
        private static byte OnWrite(void* bytes, UIntPtr byteCount, IntPtr userData)
        {
            Recorder recorder = Find<Recorder>(userData);
            using (recorder.Context.EnterCallback())
            {
                try
                {
                    recorder.Write((IntPtr)bytes, (int)byteCount);
                    return 1;
                }
                catch (Exception error)
                {
                    recorder.Context.Postpone(error);
                    return 0;
                }
            }
        }

        [MonoPInvokeCallback(typeof(DistanceFunction))]
        private static double OnDistance(Vector3* start, Vector3* end, IntPtr userData)
        {
            Things.Ruler ruler = Find<Things.Ruler>(userData);
            // Searches on several threads may come here at once, for different Things.
            lock (ruler.Context.Kept)
            {
                using (ruler.Context.EnterCallback())
                {
                    try
                    {
                        return ruler.Measure(*start, *end);
                    }
                    catch (Exception error)
                    {
                        // One search may ask hundreds of times.
                        if (!ruler.HasFailed) ruler.Context.Postpone(error);
                        ruler.HasFailed = true;
                        return double.PositiveInfinity;
                    }
                }
            }
        }

        [MonoPInvokeCallback(typeof(ParallelForFunction))]
        private static void OnParallelFor(uint count, IntPtr job, IntPtr jobData, IntPtr userData)
        {
            JobRunner runner = Find<JobRunner>(userData);
            using (runner.Context.EnterCallback())
            {
                try
                {
                    runner.Run((int)count, job, jobData);
                }
                catch (Exception error)
                {
                    runner.Context.Postpone(error);
                }
            }
        }
    }
}

#if !UNITY_5_3_OR_NEWER
namespace AOT
{
    /// <summary>Unity has its own, which tells IL2CPP to make a method callable from native code.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }
}
#endif
