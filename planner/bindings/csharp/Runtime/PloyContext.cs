using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using Ploy.Interop;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy
{
    /// <summary>A refused call. The message names the cause, and for a file the line and column.</summary>
    public sealed class PloyException : Exception
    {
        internal PloyException(Result code, string message)
            : base(message)
        {
            Code = code;
        }

        public Result Code { get; }
    }

    /// <summary>
    /// Owns files, agents, flocks and all else, and disposes of them with itself. It is for one thread at a time, and
    /// so has no finalizer: dispose of it.
    /// </summary>
    public sealed unsafe class PloyContext : IDisposable
    {
        private readonly Dictionary<string, Handle> names = new Dictionary<string, Handle>(StringComparer.Ordinal);
        private readonly Dictionary<ulong, string> texts = new Dictionary<ulong, string>();
        private readonly List<Exception> postponed = new List<Exception>();
        private IntPtr pointer;
        private JobRunner jobs;
        private IntPtr keptJobs;
        private int callbackDepth;
        private Things.Ruler walls;
        private bool disposalDue, disposing;

        public PloyContext()
        {
            uint level = Native.ploy_api_level();
            if (level != Native.ApiLevel)
            {
                throw new PloyException(Result.Invalid, $"ploy_c has API level {level}; this needs {Native.ApiLevel}.");
            }
            if (Native.ploy_context_create_for_level(Native.ApiLevel, out pointer) != Result.Ok)
            {
                throw new OutOfMemoryException();
            }
        }

        /// <summary>
        /// Hears of each exception from a strategy, an event handler or another callback. With no handler, the call
        /// that ran the callback finishes its work and then throws the exception.
        /// </summary>
        public event Action<Exception> CallbackFailed;

        public bool IsDisposed => pointer == IntPtr.Zero;

        /// <summary>
        /// Lets schedulers, flocks and crowds use threads: <c>(count, job) => Parallel.For(0, count, job)</c>. Results
        /// do not depend on it.
        /// </summary>
        public Action<int, Action<int>> ParallelFor
        {
            get => jobs?.ParallelFor;
            set {
                IntPtr self = Pointer;
                if (jobs == null) keptJobs = Callbacks.Keep(jobs = new JobRunner(this));
                Check(Native.ploy_context_set_parallel_for(self, value == null ? IntPtr.Zero : Callbacks.ParallelFor,
                    keptJobs));
                jobs.ParallelFor = value;
            }
        }

        internal IntPtr Pointer => IsDisposed ? throw new ObjectDisposedException(nameof(PloyContext)) : pointer;
        /// <summary>Events that have been read and are still to be raised.</summary>
        internal Queue<AgentEvent> Events { get; } = new Queue<AgentEvent>();
        internal bool RaisingEvents { get; set; }
        internal Handle[] NameBuffer { get; set; } = new Handle[16];
        internal ulong[] ThingBuffer { get; set; } = new ulong[16];
        /// <summary>What native code may call back to until the context is gone.</summary>
        internal HashSet<IntPtr> Kept { get; } = new HashSet<IntPtr>();

        /// <summary>Counts the walls between a noise and a listener. Each halves its reach. Null for none.</summary>
        public void SetWalls(Func<Vector3, Vector3, double> count)
        {
            IntPtr ploy = Pointer;
            if (walls == null)
            {
                walls = new Things.Ruler { Context = this };
                Kept.Add(walls.Kept = Callbacks.Keep(walls));
            }
            Check(Native.ploy_context_set_walls(ploy, count == null ? IntPtr.Zero : Callbacks.Distance, walls.Kept));
            walls.Measure = count;
            walls.HasFailed = false;
        }

        public PloyFile LoadFile(string path)
        {
            Handle file;
            fixed(byte* text = Marshalling.Encode(path)) Check(Native.ploy_file_load(Pointer, text, out file));
            return new PloyFile(this, file);
        }

        /// <summary>Loads the first source. The others are the files that it may include.</summary>
        public PloyFile Load(params Source[] sources)
        {
            Handle file = default(Handle);
            Source.Pin(sources, (first, count) => Check(Native.ploy_file_load_memory(Pointer, first, count, out file)));
            return new PloyFile(this, file);
        }

        /// <summary>
        /// Stops every running action. From inside a callback, it happens as the outermost call ends.
        /// </summary>
        public void Dispose()
        {
            if (IsDisposed || disposing) return;
            disposalDue = true;
            Settle();
        }

        internal Handle Name(string text)
        {
            if (names.TryGetValue(Marshalling.NotNull(text, "name"), out Handle name)) return name;
            fixed(byte* bytes = Marshalling.Encode(text)) name = Native.ploy_intern(Pointer, bytes);
            if (name.Id == 0) Check(Result.Invalid);
            return names[text] = name;
        }

        internal Handle NameOrNone(string text) => text == null ? default(Handle) : Name(text);
        /// <summary>As UTF-8 that is made only once.</summary>
        internal byte* Utf8(string text) => Native.ploy_name_text(Pointer, Name(text));

        internal string Text(Handle name)
        {
            if (name.Id == 0) return null;
            if (texts.TryGetValue(name.Id, out string text)) return text;
            return texts[name.Id] = Marshalling.Decode(Native.ploy_name_text(Pointer, name));
        }

        /// <summary>Null for success. Call it before anything else can replace the message.</summary>
        internal Exception ErrorOf(Result result)
        {
            if (result == Result.Ok) return null;
            string message = Marshalling.Decode(Native.ploy_error_message(pointer));
            // A thing that is gone was never an object here.
            if (result == Result.StaleHandle && message.EndsWith("destroyed", StringComparison.Ordinal)) return new ObjectDisposedException(null, message);
            return new PloyException(result, message);
        }

        internal void Check(Result result)
        {
            if (result != Result.Ok || postponed.Count > 0 || disposalDue) Conclude(ErrorOf(result));
        }

        internal void Conclude(Exception error)
        {
            Settle();
            if (error != null) throw error;
        }

        internal void Postpone(Exception error) => postponed.Add(error);
        internal CallbackScope EnterCallback() => new CallbackScope(this);

        internal struct CallbackScope : IDisposable
        {
            private readonly PloyContext context;

            public CallbackScope(PloyContext entered)
            {
                context = entered;
                ++context.callbackDepth;
            }

            public void Dispose() => --context.callbackDepth;
        }

        /// <summary>Does what callbacks have put off, once no native frame is left on the stack.</summary>
        private void Settle()
        {
            if (callbackDepth > 0) return;
            if (disposalDue) Destroy();
            if (postponed.Count == 0) return;
            Exception[] errors = postponed.ToArray();
            postponed.Clear();
            Action<Exception> handler = CallbackFailed;
            if (handler == null && errors.Length > 1) throw new AggregateException(errors);
            if (handler == null) ExceptionDispatchInfo.Capture(errors[0]).Throw();
            foreach (Exception error in errors) handler(error);
        }

        private void Destroy()
        {
            disposalDue = false;
            disposing = true;
            Native.ploy_context_destroy(pointer);
            pointer = IntPtr.Zero;
            if (jobs != null) Callbacks.Release(keptJobs);
            foreach (IntPtr kept in Kept) Callbacks.Release(kept);
            Kept.Clear();
        }
    }

    /// <summary>Something that a context owns. Using it after disposal throws ObjectDisposedException.</summary>
    public abstract class PloyObject : IDisposable
    {
        internal Handle Id;
        private bool disposed;

        internal PloyObject(PloyContext context)
        {
            Context = Marshalling.NotNull(context, nameof(context));
        }

        public PloyContext Context { get; }
        public bool IsDisposed => disposed || Context.IsDisposed;

        internal IntPtr Ploy => Context.Pointer;

        public void Dispose()
        {
            if (IsDisposed) return;
            disposed = true;
            Result result = Destroy();
            if (result == Result.Busy) disposed = false;
            Check(result);
        }

        internal abstract Result Destroy();
        internal void Check(Result result) => Context.Check(result);
        internal Handle Name(string text) => Context.Name(text);
    }
}
