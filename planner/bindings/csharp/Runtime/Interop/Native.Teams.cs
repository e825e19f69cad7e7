using System;
using System.Runtime.InteropServices;

namespace Ploy.Interop
{
    internal static unsafe partial class Native
    {
        // ploy/c/team.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_team(IntPtr context, Handle agent, ulong team);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_team(IntPtr context, Handle agent, out ulong team);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_bid(IntPtr context, Handle agent, Handle goal, ulong thing, out double cost);

        // ploy/c/memory.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_stimulate(IntPtr context, Handle agent, ref NativeStimulus stimulus);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_make_noise(IntPtr context, Handle* agents, uint count, ref NativeNoise noise);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_context_set_walls(IntPtr context, IntPtr walls, IntPtr userData);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_noise_count(IntPtr context, Handle agent, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_noise(IntPtr context, Handle agent, uint index, ref NativeNoise noise);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_tell(IntPtr context, Handle agent, Handle listener);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_memory_count(IntPtr context, Handle agent, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_memory(IntPtr context, Handle agent, uint index, ref NativeMemory memory);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_memory_has_tag(IntPtr context, Handle agent, uint index, Handle tag, out byte tagged);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_forget(IntPtr context, Handle agent, ulong thing);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_forget_all(IntPtr context, Handle agent);
    }
}
