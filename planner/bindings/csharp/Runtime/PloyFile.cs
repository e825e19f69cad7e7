using System;
using System.Runtime.InteropServices;
using System.Text;
using Ploy.Interop;

namespace Ploy
{
    /// <summary>A file's contents. The path is for messages, and is what an <c>include</c> finds it by.</summary>
    public sealed class Source
    {
        private readonly byte[] path, bytes;

        public Source(string path, byte[] bytes)
        {
            this.path = Marshalling.Encode(Marshalling.NotNull(path, nameof(path)));
            this.bytes = Marshalling.NotNull(bytes, nameof(bytes));
        }

        public Source(string path, string text)
            : this(path, Encoding.UTF8.GetBytes(Marshalling.NotNull(text, nameof(text)))) { }

        internal unsafe delegate void Use(NativeSource* first, uint count);

        internal static unsafe void Pin(Source[] sources, Use use)
        {
            var pinned = new NativeSource[Marshalling.NotNull(sources, nameof(sources)).Length];
            var pins = new GCHandle[2 * sources.Length];
            try
            {
                for (int index = 0; index < sources.Length; ++index)
                {
                    Source source = Marshalling.NotNull(sources[index], nameof(sources));
                    pins[2 * index] = GCHandle.Alloc(source.path, GCHandleType.Pinned);
                    pins[2 * index + 1] = GCHandle.Alloc(source.bytes, GCHandleType.Pinned);
                    pinned[index].Path = (byte*)pins[2 * index].AddrOfPinnedObject();
                    pinned[index].Bytes = (void*)pins[2 * index + 1].AddrOfPinnedObject();
                    pinned[index].ByteCount = (UIntPtr)source.bytes.Length;
                }
                fixed(NativeSource* first = pinned) use(first, (uint)pinned.Length);
            }
            finally
            {
                foreach (GCHandle pin in pins)
                {
                    if (pin.IsAllocated) pin.Free();
                }
            }
        }
    }

    /// <summary>A <c>.ploy.json</c> file with all that it includes. Its blueprints and agents outlive it.</summary>
    public sealed unsafe class PloyFile : PloyObject
    {
        internal PloyFile(PloyContext context, Handle id)
            : base(context)
        {
            Id = id;
        }

        /// <summary>The agent of this name, or by default the first.</summary>
        public Blueprint CreateBlueprint(string agentName = null)
        {
            Handle made;
            fixed(byte* name = Marshalling.Encode(agentName))
            {
                Check(Native.ploy_blueprint_create(Ploy, Id, name, out made));
            }
            return new Blueprint(Context, made);
        }

        /// <summary>With no things yet.</summary>
        public Things CreateThings()
        {
            Check(Native.ploy_things_create(Ploy, Id, out Handle made));
            return new Things(Context, made);
        }

        /// <summary>
        /// Moves the file's blueprints, agents and things to its new contents. Agents keep their facts, parts, strategies and
        /// running actions. If the new contents are wrong it throws, and all goes on as it was.
        /// </summary>
        public void Reload(params Source[] sources)
        {
            Source.Pin(sources, (first, count) => Check(Native.ploy_file_reload_memory(Ploy, Id, first, count)));
        }

        public void ReloadFile(string path)
        {
            fixed(byte* text = Marshalling.Encode(path)) Check(Native.ploy_file_reload(Ploy, Id, text));
        }

        internal override Result Destroy() => Native.ploy_file_destroy(Ploy, Id);
    }
}
