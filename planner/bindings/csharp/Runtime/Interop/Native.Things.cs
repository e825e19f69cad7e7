using System;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy.Interop
{
    internal static unsafe partial class Native
    {
        // ploy/c/things.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_create(IntPtr context, Handle file, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_copy(IntPtr context, Handle things, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_destroy(IntPtr context, Handle things);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_add(IntPtr context, Handle things, ulong thing, Handle type, Vector3 position, byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_move(IntPtr context, Handle things, ulong thing, Vector3 position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_remove(IntPtr context, Handle things, ulong thing);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_contains(IntPtr context, Handle things, ulong thing, out byte contained);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_get_info(IntPtr context, Handle things, ulong thing, ref NativeThingInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_get_name(IntPtr context, Handle things, ulong thing, out byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_list(IntPtr context, Handle things, Handle type, ulong* listed, uint capacity, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_get_bool(IntPtr context, Handle things, ulong thing, Handle fact, out byte value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_set_bool(IntPtr context, Handle things, ulong thing, Handle fact, byte value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_get_number(IntPtr context, Handle things, ulong thing, Handle fact, out double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_set_number(IntPtr context, Handle things, ulong thing, Handle fact, double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_get_enum(IntPtr context, Handle things, ulong thing, Handle fact, out Handle value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_set_enum(IntPtr context, Handle things, ulong thing, Handle fact, Handle value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_set_distances(IntPtr context, Handle things, IntPtr distance, IntPtr userData);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_get_hash(IntPtr context, Handle things, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_save(IntPtr context, Handle things, out void* bytes, out UIntPtr byteCount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_restore(IntPtr context, Handle things, void* bytes, UIntPtr byteCount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_things_get_warnings(IntPtr context, Handle things, out byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_things(IntPtr context, Handle agent, Handle things);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_scheduler_set_things(IntPtr context, Handle scheduler, Handle things);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_set_things(IntPtr context, Handle recorder, Handle things);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_thing(IntPtr context, Handle agent, ulong thing);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_know_all(IntPtr context, Handle agent, byte known);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_know(IntPtr context, Handle agent, ulong thing, byte known);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_list_step_things(IntPtr context, Handle agent, ulong* listed, uint capacity, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_thing_type(IntPtr context, Handle agent, NameList list, Handle item, out Handle type);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_request_on(IntPtr context, Handle agent, Handle action, ulong thing);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_start_action_on(IntPtr context, Handle agent, Handle action, ulong thing, out byte started);
    }
}
