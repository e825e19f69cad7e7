using System;
using System.IO;
using System.Runtime.InteropServices;
using Ploy.Interop;

namespace Ploy
{
    /// <summary>
    /// Writes what agents know and decide, for the editor to open. Disposing of it finishes the recording.
    /// </summary>
    public sealed unsafe class Recorder : PloyObject
    {
        private readonly Stream stream;
        private readonly IntPtr kept;
        private byte[] buffer = new byte[0];

        /// <summary>Replaces the file, whose name should end in <c>.ployrec</c>.</summary>
        public Recorder(PloyContext context, string path)
            : base(context)
        {
            fixed(byte* text = Marshalling.Encode(path)) Check(Native.ploy_recorder_create_file(Ploy, text, out Id));
        }

        /// <summary>The stream stays the caller's to close, after the recorder.</summary>
        public Recorder(PloyContext context, Stream stream)
            : base(context)
        {
            this.stream = Marshalling.NotNull(stream, nameof(stream));
            IntPtr ploy = Ploy;
            context.Kept.Add(kept = Callbacks.Keep(this));
            Check(Native.ploy_recorder_create(ploy, Callbacks.Write, kept, out Id));
        }

        /// <summary>
        /// Records the agent until it is removed or disposed of. The name and the team are only shown.
        /// </summary>
        public void Add(Agent agent, string name, string team = null)
        {
            fixed(byte* nameText = Marshalling.Encode(name), teamText = Marshalling.Encode(team))
            {
                Check(Native.ploy_recorder_add(Ploy, Id, IdOf(agent), nameText, teamText));
            }
        }

        public void Remove(Agent agent) => Check(Native.ploy_recorder_remove(Ploy, Id, IdOf(agent)));

        /// <summary>Adds a line to the agent's events, worded to follow its name: "is hit by the player".</summary>
        public void Note(Agent agent, string text)
        {
            fixed(byte* bytes = Marshalling.Encode(text))
            {
                Check(Native.ploy_recorder_note(Ploy, Id, IdOf(agent), bytes));
            }
        }

        /// <summary>EndTick writes what has changed among these. Null for none.</summary>
        public void SetThings(Things things) => Check(Native.ploy_recorder_set_things(Ploy, Id, Things.IdOf(things)));

        /// <summary>Call it after each tick of the game.</summary>
        public void EndTick(double deltaTime) => Check(Native.ploy_recorder_end_tick(Ploy, Id, deltaTime));

        internal void Write(IntPtr bytes, int count)
        {
            if (buffer.Length < count) buffer = new byte[2 * count];
            Marshal.Copy(bytes, buffer, 0, count);
            stream.Write(buffer, 0, count);
        }

        internal override Result Destroy()
        {
            Result result = Native.ploy_recorder_destroy(Ploy, Id);
            if (result != Result.Busy && Context.Kept.Remove(kept)) Callbacks.Release(kept);
            return result;
        }

        private static Handle IdOf(Agent agent) => Marshalling.NotNull(agent, nameof(agent)).Id;
    }
}
