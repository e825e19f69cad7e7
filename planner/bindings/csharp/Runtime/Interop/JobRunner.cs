using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Ploy.Interop
{
    /// <summary>
    /// Hands native jobs to the game's parallel-for, and sees that each runs once whatever that does.
    /// </summary>
    internal sealed class JobRunner
    {
        private readonly Action<int> runOnce;
        private Callbacks.JobFunction job;
        private IntPtr jobPointer, jobData;
        private int[] begun = new int[0];
        private int count, finished;

        public JobRunner(PloyContext context)
        {
            Context = context;
            runOnce = RunOnce;
        }

        public PloyContext Context { get; }
        public Action<int, Action<int>> ParallelFor { get; set; }

        public void Run(int jobCount, IntPtr pointer, IntPtr data)
        {
            if (pointer != jobPointer) job = Marshal.GetDelegateForFunctionPointer<Callbacks.JobFunction>(pointer);
            jobPointer = pointer;
            jobData = data;
            if (begun.Length < jobCount) begun = new int[jobCount];
            finished = 0;
            count = jobCount;
            Array.Clear(begun, 0, count);
            try
            {
                ParallelFor(count, runOnce);
            }
            finally
            {
                for (int index = 0; index < count; ++index) RunOnce(index);
                while (Volatile.Read(ref finished) < count) Thread.Yield();
            }
        }

        private void RunOnce(int index)
        {
            if (index < 0 || index >= count || Interlocked.Exchange(ref begun[index], 1) != 0) return;
            job((uint)index, jobData);
            Interlocked.Increment(ref finished);
        }
    }
}
