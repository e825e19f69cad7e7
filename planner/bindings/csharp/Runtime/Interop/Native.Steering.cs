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
        // ploy/c/steering.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_mover_init(IntPtr context, Axes axes, ref NativeMover mover);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_mover_move(IntPtr context, ref NativeMover mover, ref Steering steering,
            Obstacle* obstacles, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_seek(IntPtr context, ref NativeMover mover, Vector3 target,
            out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_arrive(IntPtr context, ref NativeMover mover, Vector3 target,
            out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_flee(IntPtr context, ref NativeMover mover, Vector3 threat,
            float range, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_match_velocity(IntPtr context, ref NativeMover mover,
            Vector3 velocity, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_stop(IntPtr context, ref NativeMover mover, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_pursue(IntPtr context, ref NativeMover mover, ref Body quarry,
            float horizon, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_evade(IntPtr context, ref NativeMover mover, ref Body hunter,
            float horizon, float range, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_wander(IntPtr context, ref NativeMover mover, float speed,
            float turnRate, ref NativeWanderState wander, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_weave(IntPtr context, ref NativeMover mover, Vector3 target,
            float angle, float wavelength, ref NativeWeaveState weave, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_follow_path(IntPtr context, ref NativeMover mover, Vector3* points,
            uint count, byte loop, float lookAhead, ref NativePathProgress progress, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_face(IntPtr context, ref NativeMover mover, Vector3 target,
            out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_look_where_going(IntPtr context, ref NativeMover mover,
            out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_keep_distance(IntPtr context, ref NativeMover mover, ref Body other,
            float nearest, float furthest, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_orbit(IntPtr context, ref NativeMover mover, ref Body centre,
            float radius, byte clockwise, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_offset_pursuit(IntPtr context, ref NativeMover mover, ref Body leader,
            Vector3 offset, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_follow_leader(IntPtr context, ref NativeMover mover, ref Body leader,
            float behind, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_interpose(IntPtr context, ref NativeMover mover, ref Body first,
            ref Body second, float share, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_hide(IntPtr context, ref NativeMover mover, ref Body threat,
            Obstacle* obstacles, uint count, float margin, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_avoid_obstacles(IntPtr context, ref NativeMover mover,
            Obstacle* obstacles, uint count, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_avoid_collisions(IntPtr context, ref NativeMover mover, Body* bodies,
            uint count, uint own, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_separation(IntPtr context, ref NativeMover mover, Body* bodies,
            uint count, uint own, float margin, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_contain(IntPtr context, ref NativeMover mover, Vector3 centre,
            Vector3 halfSize, float radius, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_blend(IntPtr context, ref NativeMover mover, Steering* parts,
            float* weights, uint count, out Steering steering);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_steer_priority(IntPtr context, ref NativeMover mover, Steering* choices,
            uint count, out Steering steering);

        // ploy/c/swarm.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_create(IntPtr context, Axes axes, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_destroy(IntPtr context, Handle flock);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_get_rules(IntPtr context, Handle flock, ref FlockRules rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_set_rules(IntPtr context, Handle flock, ref FlockRules rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_add(IntPtr context, Handle flock, Vector3* positions,
            Vector3* velocities, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_remove(IntPtr context, Handle flock, uint index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_get_count(IntPtr context, Handle flock, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_step(IntPtr context, Handle flock, float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_get_positions(IntPtr context, Handle flock, uint first,
            Vector3* positions, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_set_positions(IntPtr context, Handle flock, uint first,
            Vector3* positions, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_get_velocities(IntPtr context, Handle flock, uint first,
            Vector3* velocities, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_set_velocities(IntPtr context, Handle flock, uint first,
            Vector3* velocities, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_flock_set_steering(IntPtr context, Handle flock, uint first,
            Vector3* accelerations, uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_crowd_solver_create(IntPtr context, Axes axes, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_crowd_solver_destroy(IntPtr context, Handle solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_crowd_solver_get_rules(IntPtr context, Handle solver, ref CrowdRules rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_crowd_solver_set_rules(IntPtr context, Handle solver, ref CrowdRules rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_crowd_solver_set_walls(IntPtr context, Handle solver, Obstacle* walls,
            uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_crowd_solver_get_safe_velocities(IntPtr context, Handle solver,
            CrowdAgent* agents, uint count, float dt, Vector3* velocities);

        // ploy/c/chain.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_create(IntPtr context, Axes axes, uint links, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_destroy(IntPtr context, Handle chain);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_get_settings(IntPtr context, Handle chain, ref ChainSettings settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_set_settings(IntPtr context, Handle chain, ref ChainSettings settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_place(IntPtr context, Handle chain, Vector3 head, Vector3 forward);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_update(IntPtr context, Handle chain, Vector3 head, Vector3 forward,
            float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_teleport(IntPtr context, Handle chain, Vector3 head);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_chain_get_joints(IntPtr context, Handle chain, Vector3* joints,
            uint capacity, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_tail_create(IntPtr context, Axes axes, uint pieces, out Handle created);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_tail_destroy(IntPtr context, Handle tail);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_tail_get_settings(IntPtr context, Handle tail, ref TailSettings settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_tail_set_settings(IntPtr context, Handle tail, ref TailSettings settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_tail_place(IntPtr context, Handle tail, Vector3 head, Vector3 forward);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_tail_update(IntPtr context, Handle tail, Vector3 head, Vector3 forward,
            float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ploy_tail_get_positions(IntPtr context, Handle tail, Vector3* positions,
            uint capacity, out uint count);
    }
}
