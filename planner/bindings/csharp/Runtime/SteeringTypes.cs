using System;
using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>A disc or a ball.</summary>
    [Serializable, Mirrors("ploy_body")]
    public struct Body
    {
        public Vector3 Position, Velocity, Forward;
        /// <summary>The axis of its turn, scaled by radians/s.</summary>
        public Vector3 Spin;
        public float Radius;
    }

    /// <summary>
    /// An acceleration. Behaviours that move give no turn and those that turn no movement, so add one of each.
    /// </summary>
    [Mirrors("ploy_steering")]
    public struct Steering
    {
        public Vector3 Linear, Angular;

        public static Steering operator +(Steering one, Steering other) =>
            new Steering { Linear = one.Linear + other.Linear, Angular = one.Angular + other.Angular };
        public static Steering operator*(Steering steering, float weight) =>
            new Steering { Linear = steering.Linear * weight, Angular = steering.Angular * weight };
    }

    /// <summary>Everything within a radius of a segment.</summary>
    [Mirrors("ploy_obstacle")]
    public struct Obstacle
    {
        public Vector3 From, To;
        public float Radius;
        private byte upright;

        /// <summary>In 3D, it reaches up and down without end.</summary>
        public bool Upright
        {
            get => upright != 0;
            set => upright = value.ToByte();
        }

        public static Obstacle Rock(Vector3 centre, float radius) =>
            new Obstacle { From = centre, To = centre, Radius = radius };

        public static Obstacle Wall(Vector3 from, Vector3 to, float thickness = 0) =>
            new Obstacle { From = from, To = to, Radius = thickness / 2, Upright = true };
    }

    [Serializable, Mirrors("ploy_flock_rule")]
    public struct FlockRule
    {
        public float Radius;
        /// <summary>Of the widest angle from the heading that is in view: -1 all round, 0 the front half.</summary>
        public float Cosine;
        /// <summary>The rule's greatest acceleration.</summary>
        public float Weight;
    }

    [Serializable, Mirrors("ploy_flock_rules")]
    public struct FlockRules
    {
        internal uint Size;
        public FlockRule Separation, Alignment, Cohesion;
        /// <summary>A neighbour nearer than this counts for every rule, in view or not.</summary>
        public float CloseRadius;
        public float MaxSpeed, MaxAcceleration;
    }

    [Serializable, Mirrors("ploy_crowd_rules")]
    public struct CrowdRules
    {
        internal uint Size;
        public float NeighbourDistance;
        /// <summary>How many of the nearest each agent heeds; 1 to 32.</summary>
        public int MaxNeighbours;
        /// <summary>Seconds for which a velocity should stay clear of other agents, and of walls.</summary>
        public float Horizon, WallHorizon;
    }

    [Serializable, Mirrors("ploy_crowd_agent")]
    public struct CrowdAgent
    {
        public Vector3 Position, Velocity;
        /// <summary>What it would do if it were alone.</summary>
        public Vector3 PreferredVelocity;
        public float Radius, MaxSpeed;
        /// <summary>It ignores those of lower priority, who do all the avoiding.</summary>
        public int Priority;
    }

    [Serializable, Mirrors("ploy_chain_settings")]
    public struct ChainSettings
    {
        internal uint Size;
        /// <summary>Of a link at rest, and pulled as far as it goes.</summary>
        public float TightLength, LooseLength;
        /// <summary>0 is a rope, about 1 a snake, and 100 nearly a rod.</summary>
        public float Stiffness;
        /// <summary>How fast a segment stops sliding sideways, per second.</summary>
        public float Damping;
        /// <summary>Radians between one link and the next.</summary>
        public float BendLimit;
        public Vector3 Gravity;
    }

    [Serializable, Mirrors("ploy_tail_settings")]
    public struct TailSettings
    {
        internal uint Size;
        public TailMode Mode;
        /// <summary>From a piece to its own anchor.</summary>
        public float Spacing;
        /// <summary>How fast a piece turns to line up with the head, per second.</summary>
        public float Straighten;
        /// <summary>The furthest that a piece may be from the anchor that it follows. It may be infinite.</summary>
        public float MaxDistance;
        /// <summary>For the physical mode.</summary>
        public float Pull, Mass, Drag;
        /// <summary>For the light mode: how fast the gap closes, per second.</summary>
        public float Ease;
    }
}
