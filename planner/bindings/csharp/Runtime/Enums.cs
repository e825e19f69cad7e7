using Ploy.Interop;

namespace Ploy
{
    /// <summary>Why a call failed.</summary>
    [Mirrors("ploy_result", "PLOY_ERROR_")]
    public enum Result
    {
        Ok,
        Null,
        StaleHandle,
        WrongHandle,
        UnknownName,
        Invalid,
        Data,
        Busy,
        OutOfMemory,
        Exception
    }

    /// <summary>What a strategy says after each tick.</summary>
    [Mirrors("ploy_progress", "PLOY_")]
    public enum Progress
    {
        /// <summary>It goes on, until the action's duration if it has one.</summary>
        Running,
        /// <summary>It goes on, and this tick does not count towards the duration.</summary>
        Underway,
        Done,
        Failed,
    }

    [Mirrors("ploy_ending", "PLOY_ENDING_")]
    public enum Ending
    {
        Finished,
        Failed,
        Cancelled
    }

    /// <summary>What decides which action runs.</summary>
    [Mirrors("ploy_controller_kind", "PLOY_CONTROLLER_")]
    public enum ControllerKind
    {
        Planner,
        Priority,
        Player,
        Game
    }

    [Mirrors("ploy_fact_type", "PLOY_FACT_")]
    public enum FactType
    {
        Bool,
        Enum,
        Int,
        Float
    }

    [Mirrors("ploy_goal_status", "PLOY_GOAL_")]
    public enum GoalStatus
    {
        Disabled,
        Unwanted,
        Met,
        Current,
        Waiting,
        NoPlan,
        OutOfBudget
    }

    [Mirrors("ploy_sign", "PLOY_SIGN_")]
    public enum Sign
    {
        Seen,
        Heard,
        Told
    }

    [Mirrors("ploy_side", "PLOY_SIDE_")]
    public enum Side
    {
        Neither,
        Enemy,
        Ally
    }

    [Mirrors("ploy_target_status", "PLOY_TARGET_")]
    public enum TargetStatus
    {
        Unknown,
        AtPosition,
        Missing,
        OutOfReach
    }

    /// <summary>Whose parameters are meant: an action's <c>do</c> or <c>target</c>, or a fact's <c>sense</c>.</summary>
    [Mirrors("ploy_role", "PLOY_ROLE_")]
    public enum Role
    {
        Strategy,
        Target,
        Sense
    }

    [Mirrors("ploy_event_kind", "PLOY_EVENT_")]
    public enum EventKind
    {
        Plan,
        NoPlan,
        Start,
        Finish,
        Fail,
        Cancel,
        Part,
        Commit,
        GiveUp,
        PassedOver,
        Idle,
        Loop,
        Fault,
        Rebuilt,
        Refused,
        Confirm,
        PlanBeside,
        Suspect,
        Notice,
        Forget,
    }

    [Mirrors("ploy_cause", "PLOY_CAUSE_")]
    public enum Cause
    {
        None,
        StrategyFailed,
        NoStrategy,
        Timeout,
        WhileFailed,
        PartDisabled,
        Withdrawn,
        TargetLost,
        EffectsImpossible,
        Replaced,
        GoalMet,
        GoalDropped,
        Halted,
        Unreachable,
        OutOfBudget,
        Undefined,
        NegativeCost,
        OutOfReach,
        NoProgress,
        NoPath,
        Approximate,
        ThingChanged,
        NoRoom,
        Claimed,
        Taken,
        Outbid,
        Seen,
        Heard,
        Told,
    }

    /// <summary>What caused a search.</summary>
    [Mirrors("ploy_trigger", "PLOY_TRIGGER_")]
    public enum Trigger
    {
        None,
        Goal,
        Facts,
        Things,
        Target,
        Claim,
        Action,
        Drift,
        Game
    }

    [Mirrors("ploy_plan_status", "PLOY_PLAN_")]
    public enum PlanStatus
    {
        Found,
        NoPlan,
        OutOfBudget,
        Approximate
    }

    [Mirrors("ploy_line_kind", "PLOY_LINE_")]
    public enum LineKind
    {
        Goal,
        Reason,
        Blocker,
        Remedy,
        Answer
    }

    /// <summary>The axes of the game's world. In Unity: XY for 2D, XZ on the ground, and YUp in the air.</summary>
    [Mirrors("ploy_axes", "PLOY_AXES_")]
    public enum Axes
    {
        XY,
        XZ,
        ZUp,
        YUp
    }

    [Mirrors("ploy_tail_mode", "PLOY_TAIL_")]
    public enum TailMode
    {
        Physical,
        Light
    }
}
