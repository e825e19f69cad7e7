using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>Boids that are stored and moved for you, in a row from 0.</summary>
    public sealed unsafe class Flock : PloyObject
    {
        public Flock(PloyContext context, Axes axes)
            : base(context)
        {
            Check(Native.ploy_flock_create(Ploy, axes, out Id));
        }

        public int Count
        {
            get {
                Check(Native.ploy_flock_get_count(Ploy, Id, out uint count));
                return (int)count;
            }
        }

        /// <summary>Read them, change them, and assign them back.</summary>
        public FlockRules Rules
        {
            get {
                var rules = new FlockRules { Size = (uint)sizeof(FlockRules) };
                Check(Native.ploy_flock_get_rules(Ploy, Id, ref rules));
                return rules;
            }
            set {
                value.Size = (uint)sizeof(FlockRules);
                Check(Native.ploy_flock_set_rules(Ploy, Id, ref value));
            }
        }

        public void Add(Vector3 position, Vector3 velocity) =>
            Check(Native.ploy_flock_add(Ploy, Id, &position, &velocity, 1));

        public void AddRange(Vector3[] positions, Vector3[] velocities)
        {
            uint count = Marshalling.Used(velocities, Marshalling.NotNull(positions, nameof(positions)).Length,
                nameof(velocities));
            fixed(Vector3* at = positions, moving = velocities)
            {
                Check(Native.ploy_flock_add(Ploy, Id, at, moving, count));
            }
        }

        /// <summary>The last boid moves into its place.</summary>
        public void RemoveAtSwapBack(int index) =>
            Check(Native.ploy_flock_remove(Ploy, Id, Marshalling.Unsigned(index, nameof(index))));

        /// <summary>All boids sense, then all move.</summary>
        public void Step(float deltaTime) => Check(Native.ploy_flock_step(Ploy, Id, deltaTime));

        /// <summary>In each bulk call, the array's first element is boid <paramref name="first"/>. By default it takes
        /// all boids from there on.</summary>
        public void GetPositions(Vector3[] positions, int first = 0, int? count = null)
        {
            uint from = Marshalling.Unsigned(first, nameof(first));
            uint used = Marshalling.Used(positions, count ?? Count - first, nameof(positions));
            fixed(Vector3* values = positions) Check(Native.ploy_flock_get_positions(Ploy, Id, from, values, used));
        }

        public void SetPositions(Vector3[] positions, int first = 0, int? count = null)
        {
            uint from = Marshalling.Unsigned(first, nameof(first));
            uint used = Marshalling.Used(positions, count ?? Count - first, nameof(positions));
            fixed(Vector3* values = positions) Check(Native.ploy_flock_set_positions(Ploy, Id, from, values, used));
        }

        public void GetVelocities(Vector3[] velocities, int first = 0, int? count = null)
        {
            uint from = Marshalling.Unsigned(first, nameof(first));
            uint used = Marshalling.Used(velocities, count ?? Count - first, nameof(velocities));
            fixed(Vector3* values = velocities) Check(Native.ploy_flock_get_velocities(Ploy, Id, from, values, used));
        }

        public void SetVelocities(Vector3[] velocities, int first = 0, int? count = null)
        {
            uint from = Marshalling.Unsigned(first, nameof(first));
            uint used = Marshalling.Used(velocities, count ?? Count - first, nameof(velocities));
            fixed(Vector3* values = velocities) Check(Native.ploy_flock_set_velocities(Ploy, Id, from, values, used));
        }

        /// <summary>Accelerations of the game's own, which every step adds until they are set again.</summary>
        public void SetSteering(Vector3[] accelerations, int first = 0, int? count = null)
        {
            uint from = Marshalling.Unsigned(first, nameof(first));
            uint used = Marshalling.Used(accelerations, count ?? Count - first, nameof(accelerations));
            fixed(Vector3* values = accelerations) Check(Native.ploy_flock_set_steering(Ploy, Id, from, values, used));
        }

        internal override Result Destroy() => Native.ploy_flock_destroy(Ploy, Id);
    }

    /// <summary>Collision avoidance, on a plane, for agents that the game stores and moves.</summary>
    public sealed unsafe class CrowdSolver : PloyObject
    {
        public CrowdSolver(PloyContext context, Axes axes)
            : base(context)
        {
            Check(Native.ploy_crowd_solver_create(Ploy, axes, out Id));
        }

        /// <summary>Read them, change them, and assign them back.</summary>
        public CrowdRules Rules
        {
            get {
                var rules = new CrowdRules { Size = (uint)sizeof(CrowdRules) };
                Check(Native.ploy_crowd_solver_get_rules(Ploy, Id, ref rules));
                return rules;
            }
            set {
                value.Size = (uint)sizeof(CrowdRules);
                Check(Native.ploy_crowd_solver_set_rules(Ploy, Id, ref value));
            }
        }

        public void SetWalls(Obstacle[] walls)
        {
            uint count = Marshalling.Used(walls, null, nameof(walls));
            fixed(Obstacle* first = walls) Check(Native.ploy_crowd_solver_set_walls(Ploy, Id, first, count));
        }

        /// <summary>
        /// Writes a velocity for each agent, near its preferred one, that is safe to hold for the step.
        /// </summary>
        public void GetSafeVelocities(CrowdAgent[] agents, float deltaTime, Vector3[] velocities, int? count = null)
        {
            uint used = Marshalling.Used(velocities, (int)Marshalling.Used(agents, count, nameof(agents)),
                nameof(velocities));
            fixed(CrowdAgent* first = agents)
            {
                fixed(Vector3* safe = velocities)
                {
                    Check(Native.ploy_crowd_solver_get_safe_velocities(Ploy, Id, first, used, deltaTime, safe));
                }
            }
        }

        internal override Result Destroy() => Native.ploy_crowd_solver_destroy(Ploy, Id);
    }
}
