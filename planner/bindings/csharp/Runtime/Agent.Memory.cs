using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>What an agent remembers of one thing, or of one tag that has no known maker.</summary>
    public struct Recollection
    {
        public ulong Thing { get; internal set; }
        /// <summary>Where the latest sign put it, how that came, and how many seconds ago.</summary>
        public Vector3 Position { get; internal set; }
        public Sign How { get; internal set; }
        public float Age { get; internal set; }
        public Side Side { get; internal set; }
        /// <summary>Both are from 0 to 1.</summary>
        public float Awareness { get; internal set; }
        public float Confidence { get; internal set; }
        /// <summary>Its awareness has reached 1.</summary>
        public bool Noticed { get; internal set; }
    }

    public sealed unsafe partial class Agent
    {
        /// <summary>
        /// Gives an agent with <c>perception</c> one sign. Its strength is awareness a second, unless it is sudden.
        /// </summary>
        public void Stimulate(Vector3 position, ulong thing = Things.None, string tag = null, double strength = 1,
            Sign how = Sign.Seen, Side side = Side.Neither, bool sudden = false)
        {
            var stimulus = new NativeStimulus {
                Size = (uint)sizeof(NativeStimulus),
                Position = position,
                ThingPlusOne = unchecked(thing + 1),
                Tag = Context.NameOrNone(tag),
                Strength = strength,
                How = how,
                Side = side,
                Sudden = sudden.ToByte(),
            };
            Check(Native.ploy_agent_stimulate(Ploy, Id, ref stimulus));
        }

        /// <summary>Passes on all that it remembers.</summary>
        public void Tell(Agent listener) =>
            Check(Native.ploy_agent_tell(Ploy, Id, Marshalling.NotNull(listener, nameof(listener)).Id));

        public int MemoryCount
        {
            get {
                Check(Native.ploy_agent_get_memory_count(Ploy, Id, out uint count));
                return (int)count;
            }
        }

        public Recollection GetMemory(int index)
        {
            var memory = new NativeMemory { Size = (uint)sizeof(NativeMemory) };
            Check(Native.ploy_agent_get_memory(Ploy, Id, Marshalling.Unsigned(index, nameof(index)), ref memory));
            return new Recollection {
                Thing = memory.Thing,
                Position = memory.Position,
                How = memory.How,
                Age = (float)memory.Age,
                Side = memory.Side,
                Awareness = (float)memory.Awareness,
                Confidence = (float)memory.Confidence,
                Noticed = memory.Noticed != 0,
            };
        }

        public bool MemoryHasTag(int index, string tag)
        {
            uint place = Marshalling.Unsigned(index, nameof(index));
            Check(Native.ploy_agent_memory_has_tag(Ploy, Id, place, Name(tag), out byte tagged));
            return tagged != 0;
        }

        public void Forget(ulong thing) => Check(Native.ploy_agent_forget(Ploy, Id, thing));
        public void ForgetAll() => Check(Native.ploy_agent_forget_all(Ploy, Id));

        /// <summary>How many noises its actions made in its last tick, for the game to play.</summary>
        public int NoiseCount
        {
            get {
                Check(Native.ploy_agent_get_noise_count(Ploy, Id, out uint count));
                return (int)count;
            }
        }

        /// <summary>How far away one of those can be heard in the open.</summary>
        public float GetNoise(int index, out Vector3 position)
        {
            var noise = new NativeNoise { Size = (uint)sizeof(NativeNoise) };
            Check(Native.ploy_agent_get_noise(Ploy, Id, Marshalling.Unsigned(index, nameof(index)), ref noise));
            position = noise.Position;
            return (float)noise.Loudness;
        }
    }
}
