using System;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy.Interop
{
    /// <summary>The C API. Every type is blittable, so no call copies or allocates.</summary>
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "ploy_c";
#endif
        public const CallingConvention Cdecl = CallingConvention.Cdecl;
        public const uint ApiLevel = 2;
        public const int StateBytes = 64;

        // ploy/c/context.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint ploy_api_level();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_context_create_for_level(uint apiLevel, out IntPtr created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_context_destroy(IntPtr context);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_context_on_error(IntPtr context, IntPtr callback, IntPtr userData);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_context_set_parallel_for(IntPtr context, IntPtr parallelFor, IntPtr userData);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ploy_error_message(IntPtr context);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Handle ploy_intern(IntPtr context, byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ploy_name_text(IntPtr context, Handle name);

        // ploy/c/file.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_file_load(IntPtr context, byte* path, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_file_load_memory(IntPtr context, NativeSource* sources, uint count,
            out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_file_reload(IntPtr context, Handle file, byte* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_file_reload_memory(IntPtr context, Handle file, NativeSource* sources,
            uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_file_destroy(IntPtr context, Handle file);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_create(IntPtr context, Handle file, byte* agentName,
            out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_destroy(IntPtr context, Handle blueprint);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_get_options(IntPtr context, Handle blueprint,
            ref AgentOptions options);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_set_options(IntPtr context, Handle blueprint,
            ref AgentOptions options);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_prepare(IntPtr context, Handle blueprint);

        // ploy/c/agent.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_create(IntPtr context, Handle blueprint, IntPtr agentData,
            out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_copy(IntPtr context, Handle agent, IntPtr agentData, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_destroy(IntPtr context, Handle agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_tick(IntPtr context, Handle agent, double dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_halt(IntPtr context, Handle agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_active(IntPtr context, Handle agent, byte active);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_think_interval(IntPtr context, Handle agent, int ticks, uint offset);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_is_resting(IntPtr context, Handle agent, out byte resting);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_info(IntPtr context, Handle agent, ref NativeAgentInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_hash(IntPtr context, Handle agent, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_list(IntPtr context, Handle agent, NameList list, Handle* names,
            uint capacity, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_fact_info(IntPtr context, Handle agent, Handle fact,
            ref NativeFactInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_bool(IntPtr context, Handle agent, Handle fact, out byte value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_bool(IntPtr context, Handle agent, Handle fact, byte value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_number(IntPtr context, Handle agent, Handle fact, out double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_number(IntPtr context, Handle agent, Handle fact, double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_enum(IntPtr context, Handle agent, Handle fact, out Handle value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_enum(IntPtr context, Handle agent, Handle fact, Handle value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_slot_info(IntPtr context, Handle agent, Handle slot,
            ref NativeSlotInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_damage(IntPtr context, Handle agent, Handle slot, double amount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_repair(IntPtr context, Handle agent, Handle slot, double amount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_fit_part(IntPtr context, Handle agent, Handle slot, Handle part);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_enable_action(IntPtr context, Handle agent, Handle action, byte enabled);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_enable_goal(IntPtr context, Handle agent, Handle goal, byte enabled);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_reweight_action(IntPtr context, Handle agent, Handle action,
            double scale, double extra);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_reweight_goal(IntPtr context, Handle agent, Handle goal, double scale,
            double extra);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_reconsider(IntPtr context, Handle agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_goal_status(IntPtr context, Handle agent, Handle goal,
            out GoalStatus status);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_cooldown(IntPtr context, Handle agent, Handle action,
            out double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_controller(IntPtr context, Handle agent, ControllerKind controller);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_request(IntPtr context, Handle agent, Handle action);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_request_cancel(IntPtr context, Handle agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_scheduler_create(IntPtr context, ulong nodesPerTick, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_scheduler_destroy(IntPtr context, Handle scheduler);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_scheduler_set_nodes_per_tick(IntPtr context, Handle scheduler,
            ulong nodesPerTick);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_scheduler_set_search_bytes(IntPtr context, Handle scheduler, ulong bytes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_scheduler_tick(IntPtr context, Handle scheduler, Handle* agents, uint count,
            double dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_scheduler_get_info(IntPtr context, Handle scheduler,
            ref NativeSchedulerInfo info);

        // ploy/c/action.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_on(IntPtr context, Handle blueprint, Handle name,
            ref NativeStrategy strategy);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_on_strategy(IntPtr context, Handle blueprint, Handle name,
            ref NativeStrategy strategy);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_off(IntPtr context, Handle blueprint, Handle name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_blueprint_check(IntPtr context, Handle blueprint);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_on(IntPtr context, Handle agent, Handle name,
            ref NativeStrategy strategy);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_off(IntPtr context, Handle agent, Handle name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_callbacks(IntPtr context, Handle agent,
            ref NativeAgentCallbacks callbacks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_commit(IntPtr context, Handle agent, out byte committed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_failure(IntPtr context, Handle agent, Cause cause);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_locked(IntPtr context, Handle agent, byte locked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_start_action(IntPtr context, Handle agent, Handle action,
            out byte started);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_cancel_action(IntPtr context, Handle agent, out byte cancelled);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_cancel_run(IntPtr context, Handle agent, Handle action, out byte cancelled);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_run_count(IntPtr context, Handle agent, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_run(IntPtr context, Handle agent, uint index, ref NativeRunInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_is_taken(IntPtr context, Handle agent, ulong thing, out byte taken);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_number_parameter(IntPtr context, Handle agent, Role role,
            Handle owner, byte* key, double fallback, out double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_text_parameter(IntPtr context, Handle agent, Role role,
            Handle owner, byte* key, out byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_position(IntPtr context, Handle agent, Vector3 position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_position(IntPtr context, Handle agent, out Vector3 position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_set_target(IntPtr context, Handle agent, Handle name, ref Target target);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_target(IntPtr context, Handle agent, Handle name, out Target target);

        // ploy/c/event.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_event_count(IntPtr context, Handle agent, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_event(IntPtr context, Handle agent, uint index,
            ref NativeEvent @event);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_describe_event(IntPtr context, Handle agent, uint index, out byte* text);

        // ploy/c/plan.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_find_plan(IntPtr context, Handle agent, ref NativeQuery query,
            ref NativePlan plan);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_explain(IntPtr context, Handle agent, ref NativeQuery query,
            out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_why_not(IntPtr context, Handle agent, ref NativeQuery query,
            Handle action, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_why_not_on(IntPtr context, Handle agent, ref NativeQuery query, Handle action, ulong thing, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_explanation_get_text(IntPtr context, Handle explanation, out byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_explanation_get_line_count(IntPtr context, Handle explanation, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_explanation_get_line(IntPtr context, Handle explanation, uint index,
            ref NativeLine line);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_explanation_destroy(IntPtr context, Handle explanation);

        // ploy/c/storage.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_save(IntPtr context, Handle agent, out void* bytes,
            out UIntPtr byteCount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_restore(IntPtr context, Handle agent, void* bytes, UIntPtr byteCount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_agent_get_restore_warnings(IntPtr context, Handle agent, out byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_create_file(IntPtr context, byte* path, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_create(IntPtr context, IntPtr write, IntPtr userData,
            out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_destroy(IntPtr context, Handle recorder);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_add(IntPtr context, Handle recorder, Handle agent, byte* name,
            byte* team);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_remove(IntPtr context, Handle recorder, Handle agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_note(IntPtr context, Handle recorder, Handle agent, byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_recorder_end_tick(IntPtr context, Handle recorder, double dt);
    }
}
