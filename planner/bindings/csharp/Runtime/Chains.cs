using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>A snake, a centipede or a rope, which follows a head that the game moves.</summary>
    public sealed unsafe class Chain : PloyObject
    {
        public Chain(PloyContext context, Axes axes, int links)
            : base(context)
        {
            Check(Native.ploy_chain_create(Ploy, axes, Marshalling.Unsigned(links, nameof(links)), out Id));
        }

        /// <summary>Read them, change them, and assign them back.</summary>
        public ChainSettings Settings
        {
            get {
                var settings = new ChainSettings { Size = (uint)sizeof(ChainSettings) };
                Check(Native.ploy_chain_get_settings(Ploy, Id, ref settings));
                return settings;
            }
            set {
                value.Size = (uint)sizeof(ChainSettings);
                Check(Native.ploy_chain_set_settings(Ploy, Id, ref value));
            }
        }

        /// <summary>Lays it straight behind the head, at rest.</summary>
        public void Place(Vector3 head, Vector3 forward) => Check(Native.ploy_chain_place(Ploy, Id, head, forward));

        public void Update(Vector3 head, Vector3 forward, float deltaTime) =>
            Check(Native.ploy_chain_update(Ploy, Id, head, forward, deltaTime));

        /// <summary>Carries it along with a teleported head, keeping its shape and its motion.</summary>
        public void Teleport(Vector3 head) => Check(Native.ploy_chain_teleport(Ploy, Id, head));

        /// <summary>
        /// Writes the head and then the end of each link, as far as they fit, and gives their number.
        /// </summary>
        public int GetJoints(Vector3[] positions)
        {
            uint room = Marshalling.Used(positions, null, nameof(positions)), count;
            fixed(Vector3* first = positions) Check(Native.ploy_chain_get_joints(Ploy, Id, first, room, out count));
            return (int)count;
        }

        internal override Result Destroy() => Native.ploy_chain_destroy(Ploy, Id);
    }

    /// <summary>Pieces that each chase an anchor behind the piece before. The first is the head.</summary>
    public sealed unsafe class Tail : PloyObject
    {
        public Tail(PloyContext context, Axes axes, int pieces)
            : base(context)
        {
            Check(Native.ploy_tail_create(Ploy, axes, Marshalling.Unsigned(pieces, nameof(pieces)), out Id));
        }

        /// <summary>Read them, change them, and assign them back.</summary>
        public TailSettings Settings
        {
            get {
                var settings = new TailSettings { Size = (uint)sizeof(TailSettings) };
                Check(Native.ploy_tail_get_settings(Ploy, Id, ref settings));
                return settings;
            }
            set {
                value.Size = (uint)sizeof(TailSettings);
                Check(Native.ploy_tail_set_settings(Ploy, Id, ref value));
            }
        }

        /// <summary>Lays it straight behind the head, at rest.</summary>
        public void Place(Vector3 head, Vector3 forward) => Check(Native.ploy_tail_place(Ploy, Id, head, forward));

        public void Update(Vector3 head, Vector3 forward, float deltaTime) =>
            Check(Native.ploy_tail_update(Ploy, Id, head, forward, deltaTime));

        /// <summary>Writes each piece, as far as they fit, and gives their number.</summary>
        public int GetPositions(Vector3[] positions)
        {
            uint room = Marshalling.Used(positions, null, nameof(positions)), count;
            fixed(Vector3* first = positions) Check(Native.ploy_tail_get_positions(Ploy, Id, first, room, out count));
            return (int)count;
        }

        internal override Result Destroy() => Native.ploy_tail_destroy(Ploy, Id);
    }
}
