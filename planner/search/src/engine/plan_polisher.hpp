#pragma once

#include "engine/problem.hpp"

namespace ploy::detail {

/// Improves the incumbent by small edits, each kept if the plan still works and is cheaper, shorter or in fewer runs.
/// A run is a stretch of steps of one action.
class PlanPolisher {
public:
    enum class Edit {
        /// Leaves out a step, and the later ones that then do not apply.
        drop,
        /// Brings all later runs of an action to its first.
        gather,
        /// Moves a run up to the last of the same action, or that one down to it.
        join_earlier,
        join_later,
        /// Moves a run, with those after it at the same place, to between any two others.
        relocate,
        none,
    };

    explicit PlanPolisher(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// Whether some action has two runs, so that the edits from `gather` to `join_later` may help.
    [[nodiscard]] bool is_scattered(const Problem& problem);
    /// Tries the edits from `first` to `last`.
    void begin(Problem& problem, Edit first, Edit last);
    Effort advance(Problem& problem);
    [[nodiscard]] bool finished() const { return edit_ == Edit::none; }
    /// The version of the incumbent that it works on.
    [[nodiscard]] std::uint32_t version() const { return version_; }
    [[nodiscard]] std::size_t bytes() const { return 64 * runs_.size() + (walking_ ? walk_.bytes() : 0); }

private:
    struct Run {
        ActionId action;
        std::size_t count = 0;
    };

    void list_runs(const Problem& problem);
    /// Makes `trial_` by the present edit, unless that does not apply here.
    bool make_trial(const Problem& problem);
    bool relocate(const Problem& problem);
    void next_edit();
    void judge(Problem& problem);

    std::pmr::memory_resource* memory_;
    Array<Run> runs_{memory_};
    Array<Run> trial_{memory_};
    Walk walk_{memory_};
    /// Which edit is next, of which run, and for `relocate` where to.
    Edit edit_ = Edit::none;
    Edit last_edit_ = Edit::none;
    std::size_t run_ = 0;
    std::size_t destination_ = 0;
    /// The run of the trial that is being walked, if one is.
    std::optional<std::size_t> walking_;
    std::uint32_t version_ = 0;
};

}  // namespace ploy::detail
