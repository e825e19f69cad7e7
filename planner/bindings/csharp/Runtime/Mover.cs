using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>
    /// A body that steers. Each behaviour gives an acceleration; combine them, then pass the result to Move or to the
    /// game's own physics. It holds no native memory, so it needs no disposal.
    /// </summary>
    public sealed unsafe class Mover
    {
        private const float Unlimited = float.PositiveInfinity;

        private readonly PloyContext context;
        private NativeMover self = new NativeMover { Size = (uint)sizeof(NativeMover) };
        private NativeWanderState wander;
        private NativeWeaveState weave;
        private NativePathProgress path;
        private Steering asked;

        /// <param name="seed">Give each wanderer its own.</param>
        public Mover(PloyContext context, Axes axes, ulong seed = 0)
        {
            this.context = Marshalling.NotNull(context, nameof(context));
            context.Check(Native.ploy_mover_init(Ploy, axes, ref self));
            wander.Seed = seed;
        }

        public Body Body
        {
            get => self.Body;
            set => self.Body = value;
        }
        public Vector3 Position
        {
            get => self.Body.Position;
            set => self.Body.Position = value;
        }
        public Vector3 Velocity
        {
            get => self.Body.Velocity;
            set => self.Body.Velocity = value;
        }
        public Vector3 Forward
        {
            get => self.Body.Forward;
            set => self.Body.Forward = value;
        }
        public float Radius
        {
            get => self.Body.Radius;
            set => self.Body.Radius = value;
        }
        public float MaxSpeed
        {
            get => self.MaxSpeed;
            set => self.MaxSpeed = value;
        }
        public float MaxAcceleration
        {
            get => self.MaxAcceleration;
            set => self.MaxAcceleration = value;
        }
        /// <summary>Radians/s.</summary>
        public float MaxTurnRate
        {
            get => self.MaxTurnRate;
            set => self.MaxTurnRate = value;
        }
        public float MaxAngularAcceleration
        {
            get => self.MaxAngularAcceleration;
            set => self.MaxAngularAcceleration = value;
        }
        /// <summary>Seconds in which a small error in velocity shrinks to a third. More is softer.</summary>
        public float Response
        {
            get => self.Response;
            set => self.Response = value;
        }
        /// <summary>The seconds for which the steering will be applied. Set it each tick.</summary>
        public float DeltaTime
        {
            get => self.Dt;
            set => self.Dt = value;
        }
        /// <summary>For the behaviours that avoid things: the seconds to look ahead.</summary>
        public float Horizon
        {
            get => self.Horizon;
            set => self.Horizon = value;
        }
        /// <summary>For the behaviours that avoid things: the room to leave.</summary>
        public float Margin
        {
            get => self.Margin;
            set => self.Margin = value;
        }
        /// <summary>The length still to go, as of the last FollowPath.</summary>
        public float PathRemaining => path.Remaining;

        private System.IntPtr Ploy => context.Pointer;

        /// <summary>Moves and turns for DeltaTime within the limits, sliding along any obstacles.</summary>
        public void Move(Steering steering, Obstacle[] obstacles = null)
        {
            uint count = (uint)(obstacles?.Length ?? 0);
            fixed(Obstacle* first = obstacles)
            {
                context.Check(Native.ploy_mover_move(Ploy, ref self, ref steering, first, count));
            }
        }

        /// <summary>Heads for the target at full speed, and so passes through it.</summary>
        public Steering Seek(Vector3 target) =>
            Answer(Native.ploy_steer_seek(Ploy, ref self, target, out asked));

        /// <summary>Comes to rest on the target without overshooting.</summary>
        public Steering Arrive(Vector3 target) =>
            Answer(Native.ploy_steer_arrive(Ploy, ref self, target, out asked));

        public Steering Flee(Vector3 threat, float range = Unlimited) =>
            Answer(Native.ploy_steer_flee(Ploy, ref self, threat, range, out asked));

        public Steering MatchVelocity(Vector3 velocity) =>
            Answer(Native.ploy_steer_match_velocity(Ploy, ref self, velocity, out asked));

        /// <summary>Brings both movement and turning to rest.</summary>
        public Steering Stop() =>
            Answer(Native.ploy_steer_stop(Ploy, ref self, out asked));

        /// <summary>Seeks the place where it can meet the quarry.</summary>
        public Steering Pursue(Body quarry, float horizon = 2) =>
            Answer(Native.ploy_steer_pursue(Ploy, ref self, ref quarry, horizon, out asked));

        /// <summary>Flees the place where the hunter is about to be.</summary>
        public Steering Evade(Body hunter, float horizon = 1, float range = Unlimited) =>
            Answer(Native.ploy_steer_evade(Ploy, ref self, ref hunter, horizon, range, out asked));

        /// <summary>Strolls in smooth random curves.</summary>
        public Steering Wander(float speed = Unlimited, float turnRate = 1.2f) =>
            Answer(Native.ploy_steer_wander(Ploy, ref self, speed, turnRate, ref wander, out asked));

        /// <summary>Seeks like a snake, swinging to either side.</summary>
        public Steering Weave(Vector3 target, float angle = 0.6f, float wavelength = 4) =>
            Answer(Native.ploy_steer_weave(Ploy, ref self, target, angle, wavelength, ref weave, out asked));

        public Steering Face(Vector3 target) =>
            Answer(Native.ploy_steer_face(Ploy, ref self, target, out asked));

        public Steering LookWhereGoing() =>
            Answer(Native.ploy_steer_look_where_going(Ploy, ref self, out asked));

        public Steering KeepDistance(Body other, float nearest, float furthest) =>
            Answer(Native.ploy_steer_keep_distance(Ploy, ref self, ref other, nearest, furthest, out asked));

        public Steering Orbit(Body centre, float radius = 3, bool clockwise = false) =>
            Answer(Native.ploy_steer_orbit(Ploy, ref self, ref centre, radius, clockwise.ToByte(), out asked));

        /// <summary>Holds a place in a formation: the offset's x, y and z are ahead, to the left and above.</summary>
        public Steering OffsetPursuit(Body leader, Vector3 offset) =>
            Answer(Native.ploy_steer_offset_pursuit(Ploy, ref self, ref leader, offset, out asked));

        public Steering FollowLeader(Body leader, float behind = 2) =>
            Answer(Native.ploy_steer_follow_leader(Ploy, ref self, ref leader, behind, out asked));

        public Steering Interpose(Body first, Body second, float share = 0.5f) =>
            Answer(Native.ploy_steer_interpose(Ploy, ref self, ref first, ref second, share, out asked));

        /// <summary>Stays within a radius of a box, which is a ball where the box has no size.</summary>
        public Steering Contain(Vector3 centre, Vector3 halfSize, float radius = 0) =>
            Answer(Native.ploy_steer_contain(Ploy, ref self, centre, halfSize, radius, out asked));

        /// <summary>Rests on the last point unless it loops. Call ResetPath when the points change.</summary>
        public Steering FollowPath(Vector3[] points, bool loop = false, float lookAhead = 1, int? count = null)
        {
            uint used = Marshalling.Used(points, count, nameof(points));
            fixed(Vector3* first = points)
            {
                return Answer(Native.ploy_steer_follow_path(Ploy, ref self, first, used, loop.ToByte(), lookAhead,
                    ref path, out asked));
            }
        }

        public void ResetPath() => path = default(NativePathProgress);

        public Steering Hide(Body threat, Obstacle[] obstacles, float margin = 0.5f)
        {
            uint used = Marshalling.Used(obstacles, null, nameof(obstacles));
            fixed(Obstacle* first = obstacles)
            {
                return Answer(Native.ploy_steer_hide(Ploy, ref self, ref threat, first, used, margin, out asked));
            }
        }

        public Steering AvoidObstacles(Obstacle[] obstacles)
        {
            uint used = Marshalling.Used(obstacles, null, nameof(obstacles));
            fixed(Obstacle* first = obstacles)
            {
                return Answer(Native.ploy_steer_avoid_obstacles(Ploy, ref self, first, used, out asked));
            }
        }

        /// <summary>
        /// Sidesteps the body that it would hit first. <paramref name="own"/> is its own index, if any.
        /// </summary>
        public Steering AvoidCollisions(Body[] bodies, int own = -1, int? count = null)
        {
            uint used = Marshalling.Used(bodies, count, nameof(bodies));
            fixed(Body* first = bodies)
            {
                return Answer(Native.ploy_steer_avoid_collisions(Ploy, ref self, first, used, unchecked((uint)own),
                    out asked));
            }
        }

        public Steering Separation(Body[] bodies, int own = -1, int? count = null, float margin = 0.5f)
        {
            uint used = Marshalling.Used(bodies, count, nameof(bodies));
            fixed(Body* first = bodies)
            {
                return Answer(Native.ploy_steer_separation(Ploy, ref self, first, used, unchecked((uint)own), margin,
                    out asked));
            }
        }

        /// <summary>The weighted sum, cut down to the limits.</summary>
        public Steering Blend(Steering first, float firstWeight, Steering second, float secondWeight)
        {
            Steering sum = first * firstWeight + second * secondWeight;
            float whole = 1;
            return Answer(Native.ploy_steer_blend(Ploy, ref self, &sum, &whole, 1, out asked));
        }

        /// <summary>Each choice in turn gets what acceleration the earlier ones have left.</summary>
        public Steering Priority(Steering first, Steering second, Steering third = default(Steering))
        {
            Steering* choices = stackalloc Steering[3];
            choices[0] = first;
            choices[1] = second;
            choices[2] = third;
            return Answer(Native.ploy_steer_priority(Ploy, ref self, choices, 3, out asked));
        }

        private Steering Answer(Result result)
        {
            context.Check(result);
            return asked;
        }
    }
}
