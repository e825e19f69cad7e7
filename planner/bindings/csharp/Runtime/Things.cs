using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>
    /// The things of one world, which any number of agents share and plan among. The game knows each by a number of its
    /// own. Reloading their file moves them to its new contents.
    /// </summary>
    public sealed unsafe class Things : PloyObject
    {
        /// <summary>No thing. Any other number can be one, 0 included.</summary>
        public const ulong None = Target.NoThing;

        /// <summary>What native code calls back for a distance. Clones share it.</summary>
        internal sealed class Ruler
        {
            public PloyContext Context;
            public Func<Vector3, Vector3, double> Measure;
            public IntPtr Kept;
            public int Users;
            public bool HasFailed;
        }

        private Ruler ruler;

        internal Things(PloyContext context, Handle id)
            : base(context)
        {
            Id = id;
        }

        public int Count => (int)CountOf(default(Handle));

        /// <summary>Of their types, positions and facts. The same on every platform.</summary>
        public ulong StateHash
        {
            get {
                Check(Native.ploy_things_get_hash(Ploy, Id, out ulong hash));
                return hash;
            }
        }

        /// <summary>What their last restore or reload had to drop.</summary>
        public string[] Warnings
        {
            get {
                byte* text;
                Check(Native.ploy_things_get_warnings(Ploy, Id, out text));
                return Marshalling.Decode(text).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
            }
        }

        /// <summary>The type is a thing type, or the tag of a <c>nearest</c> target. The name is for people.</summary>
        public void Add(ulong thing, string type, Vector3 position, string name = null)
        {
            fixed(byte* text = Marshalling.Encode(name))
            {
                Check(Native.ploy_things_add(Ploy, Id, thing, Name(type), position, text));
            }
        }

        public void Move(ulong thing, Vector3 position) => Check(Native.ploy_things_move(Ploy, Id, thing, position));
        public void Remove(ulong thing) => Check(Native.ploy_things_remove(Ploy, Id, thing));

        public bool Contains(ulong thing)
        {
            Check(Native.ploy_things_contains(Ploy, Id, thing, out byte contained));
            return contained != 0;
        }

        public Vector3 GetPosition(ulong thing) => InfoOf(thing).Position;
        public string GetThingType(ulong thing) => Context.Text(InfoOf(thing).Type);

        /// <summary>The name that it was given, or else such as <c>mine#12</c>.</summary>
        public string GetName(ulong thing)
        {
            byte* text;
            Check(Native.ploy_things_get_name(Ploy, Id, thing, out text));
            return Marshalling.Decode(text);
        }

        /// <summary>Replaces the list's contents with those of the type, or all, in the order of adding.</summary>
        public void GetAll(List<ulong> things, string type = null)
        {
            Marshalling.NotNull(things, nameof(things));
            Handle wanted = Context.NameOrNone(type);
            uint count = CountOf(wanted);
            if (Context.ThingBuffer.Length < count) Context.ThingBuffer = new ulong[2 * count];
            fixed(ulong* first = Context.ThingBuffer)
            {
                Check(Native.ploy_things_list(Ploy, Id, wanted, first, count, out count));
            }
            things.Clear();
            for (int index = 0; index < count; ++index) things.Add(Context.ThingBuffer[index]);
        }

        /// <summary>A fact is named as in its type, <c>ore</c>, or in full, <c>mine.ore</c>.</summary>
        public bool GetBool(ulong thing, string fact)
        {
            Check(Native.ploy_things_get_bool(Ploy, Id, thing, Name(fact), out byte value));
            return value != 0;
        }

        /// <summary>An int or a float.</summary>
        public double GetNumber(ulong thing, string fact)
        {
            Check(Native.ploy_things_get_number(Ploy, Id, thing, Name(fact), out double value));
            return value;
        }

        public string GetEnum(ulong thing, string fact)
        {
            Check(Native.ploy_things_get_enum(Ploy, Id, thing, Name(fact), out Handle value));
            return Context.Text(value);
        }

        public void SetBool(ulong thing, string fact, bool value) =>
            Check(Native.ploy_things_set_bool(Ploy, Id, thing, Name(fact), value.ToByte()));
        public void SetNumber(ulong thing, string fact, double value) =>
            Check(Native.ploy_things_set_number(Ploy, Id, thing, Name(fact), value));
        public void SetEnum(ulong thing, string fact, string value) =>
            Check(Native.ploy_things_set_enum(Ploy, Id, thing, Name(fact), Name(value)));

        /// <summary>
        /// Gives the length of the shortest way between two points, or infinity if there is none; null for straight
        /// lines. Answers are kept, so call this again when a door opens or shuts. The function may run on any thread
        /// that searches, and must not call Ploy.
        /// </summary>
        public void SetDistances(Func<Vector3, Vector3, double> measure)
        {
            IntPtr ploy = Ploy;
            Ruler next = measure == null ? null : new Ruler { Context = Context, Measure = measure, Users = 1 };
            if (next != null) Context.Kept.Add(next.Kept = Callbacks.Keep(next));
            Result result = Native.ploy_things_set_distances(ploy, Id, next == null ? IntPtr.Zero : Callbacks.Distance,
                next == null ? IntPtr.Zero : next.Kept);
            Release(result == Result.Ok ? ruler : next);
            if (result == Result.Ok) ruler = next;
            Check(result);
        }

        /// <summary>A snapshot, with the same distances.</summary>
        public Things Clone()
        {
            Check(Native.ploy_things_copy(Ploy, Id, out Handle made));
            if (ruler != null) ++ruler.Users;
            return new Things(Context, made) { ruler = ruler };
        }

        /// <summary>Versioned bytes. Save them between the same two ticks as their agents.</summary>
        public byte[] Save()
        {
            void* first;
            Check(Native.ploy_things_save(Ploy, Id, out first, out UIntPtr count));
            var bytes = new byte[(int)count];
            Marshal.Copy((IntPtr)first, bytes, 0, bytes.Length);
            return bytes;
        }

        /// <summary>Becomes what was saved, and keeps its distances. Damaged bytes are refused.</summary>
        /// <returns>A warning for each type or fact in the save that the file no longer has.</returns>
        public string[] Restore(byte[] saved)
        {
            var count = (UIntPtr)Marshalling.Used(saved, null, nameof(saved));
            fixed(byte* first = saved) Check(Native.ploy_things_restore(Ploy, Id, first, count));
            return Warnings;
        }

        internal static Handle IdOf(Things things)
        {
            if (things != null && things.IsDisposed) throw new ObjectDisposedException(nameof(Things));
            return things == null ? default(Handle) : things.Id;
        }

        internal override Result Destroy()
        {
            Result result = Native.ploy_things_destroy(Ploy, Id);
            if (result == Result.Busy) return result;
            Release(ruler);
            ruler = null;
            return result;
        }

        private void Release(Ruler used)
        {
            if (used != null && --used.Users == 0 && Context.Kept.Remove(used.Kept)) Callbacks.Release(used.Kept);
        }

        private uint CountOf(Handle type)
        {
            Check(Native.ploy_things_list(Ploy, Id, type, null, 0, out uint count));
            return count;
        }

        private NativeThingInfo InfoOf(ulong thing)
        {
            var info = new NativeThingInfo { Size = (uint)sizeof(NativeThingInfo) };
            Check(Native.ploy_things_get_info(Ploy, Id, thing, ref info));
            return info;
        }
    }
}
