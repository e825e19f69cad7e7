using System;
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Ploy.Interop
{
    /// <summary>Names the type in ploy.h that this one must match. The tests hold the two together.</summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Enum | AttributeTargets.Delegate)]
    internal sealed class MirrorsAttribute : Attribute
    {
        public MirrorsAttribute(string type, string prefix = "")
        {
            Type = type;
            Prefix = prefix;
        }

        public string Type { get; }
        /// <summary>What each of an enum's constants begins with.</summary>
        public string Prefix { get; }
    }

    // Some fields are written only by native code, and some are read only there.
#pragma warning disable 169, 414, 649

    /// <summary>Any of the API's handles, or a name.</summary>
    [Mirrors("ploy_name")]
    internal struct Handle
    {
        public ulong Id;
    }

    [Mirrors("ploy_list", "PLOY_LIST_")]
    internal enum NameList
    {
        Facts,
        Actions,
        Goals,
        Slots,
        Steps,
        ThingTypes
    }

    [Mirrors("ploy_source")]
    internal unsafe struct NativeSource
    {
        public byte* Path;
        public void* Bytes;
        public UIntPtr ByteCount;
    }

    [Mirrors("ploy_agent_info")]
    internal struct NativeAgentInfo
    {
        public uint Size;
        public ControllerKind Controller;
        public Handle Goal, Action;
        public double Elapsed, Time;
        public ulong Searches, Nodes;
        public byte Active, Thinking, PlanIsApproximate, Refining;
        public ulong Thing, GoalThing, ActionThing;
    }

    [Mirrors("ploy_fact_info")]
    internal struct NativeFactInfo
    {
        public uint Size;
        public FactType Type;
        public double Min, Max;
        public byte Writable;
    }

    [Mirrors("ploy_slot_info")]
    internal struct NativeSlotInfo
    {
        public uint Size;
        public Handle Part, State;
        public double Health, MaxHealth;
    }

    [Mirrors("ploy_scheduler_info")]
    internal struct NativeSchedulerInfo
    {
        public uint Size, Waiting;
        public ulong Nodes, SearchBytes;
    }

    [Mirrors("ploy_action_call")]
    internal struct NativeActionCall
    {
        public uint Size;
        public byte Committed;
        public Handle Agent, Action, Strategy;
        public double Dt, Elapsed;
        public Target Target;
        public IntPtr Context, UserData, AgentData, State;
        public ulong Thing;
    }

    [Mirrors("ploy_strategy")]
    internal struct NativeStrategy
    {
        public uint Size;
        public IntPtr Start, Run, Stop, UserData;
    }

    [Mirrors("ploy_target_request")]
    internal struct NativeTargetRequest
    {
        public uint Size;
        public byte Keep;
        public Handle Agent, Kind, Action;
        public IntPtr Context, AgentData;
    }

    [Mirrors("ploy_agent_callbacks")]
    internal struct NativeAgentCallbacks
    {
        public uint Size;
        public IntPtr Resolve, Control, Destroyed;
    }

    [Mirrors("ploy_event")]
    internal unsafe struct NativeEvent
    {
        public uint Size;
        public EventKind Kind;
        public Cause Cause;
        public uint StepCount;
        public Handle Action, Goal, OtherGoal, Slot, State;
        public Handle* Steps;
        public ulong* StepThings;
        public ulong Thing, Claimed, Holder;
        public Trigger Trigger;
    }

    [Mirrors("ploy_query")]
    internal struct NativeQuery
    {
        public uint Size;
        public Handle Goal;
        public ulong MaxNodes;
        public double Weight;
        public ulong GoalThingPlusOne;
    }

    [Mirrors("ploy_step")]
    internal struct NativeStep
    {
        public Handle Action;
        public double Cost, Travel, Wait;
        public ulong Thing;
    }

    [Mirrors("ploy_plan")]
    internal unsafe struct NativePlan
    {
        public uint Size;
        public PlanStatus Status;
        public Handle Goal;
        public double Cost;
        public ulong Expanded;
        public NativeStep* Steps;
        public uint StepCount;
        public double LowerBound;
        public ulong GoalThing;
    }

    [Mirrors("ploy_line")]
    internal unsafe struct NativeLine
    {
        public uint Size;
        public LineKind Kind;
        public Handle Goal, Action, Fact;
        public byte* Text;
        public uint Depth;
        public ulong Thing;
    }

    [Mirrors("ploy_thing_info")]
    internal struct NativeThingInfo
    {
        public uint Size;
        public Vector3 Position;
        public Handle Type;
    }

    [Mirrors("ploy_run_info")]
    internal struct NativeRunInfo
    {
        public uint Size;
        public byte Committed;
        public Handle Action;
        public Handle Goal;
        public ulong Thing;
        public ulong GoalThing;
        public double Elapsed;
    }

    [Mirrors("ploy_stimulus")]
    internal struct NativeStimulus
    {
        public uint Size;
        public Vector3 Position;
        public ulong ThingPlusOne;
        public Handle Tag;
        public double Strength;
        public Sign How;
        public Side Side;
        public byte Sudden;
    }

    [Mirrors("ploy_noise")]
    internal struct NativeNoise
    {
        public uint Size;
        public Vector3 Position;
        public ulong ThingPlusOne;
        public Handle Tag;
        public double Loudness;
        public ulong TeamPlusOne;
        public byte Lasting;
    }

    [Mirrors("ploy_memory")]
    internal struct NativeMemory
    {
        public uint Size;
        public Vector3 Position;
        public ulong Thing;
        public double Age;
        public double Awareness;
        public double Confidence;
        public Sign How;
        public Side Side;
        public byte Noticed;
    }

    [Mirrors("ploy_mover")]
    internal struct NativeMover
    {
        public uint Size;
        public Axes Axes;
        public Body Body;
        public float MaxSpeed, MaxAcceleration, MaxTurnRate, MaxAngularAcceleration, Response, Dt, Horizon, Margin;
        public Vector3 Remainder;
    }

    [Mirrors("ploy_wander_state")]
    internal struct NativeWanderState
    {
        public ulong Seed;
        public Vector3 Turn;
        public uint Ticks;
    }

    [Mirrors("ploy_weave_state")]
    internal struct NativeWeaveState
    {
        public float Phase, Angle;
    }

    [Mirrors("ploy_path_progress")]
    internal struct NativePathProgress
    {
        public uint Segment;
        public float Remaining;
        public byte Started;
    }
}
