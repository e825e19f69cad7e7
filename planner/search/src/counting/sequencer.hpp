#pragma once

#include "counting/supply.hpp"
#include "engine/frontier.hpp"
#include "engine/problem.hpp"

namespace ploy::detail {

/// Puts counts of actions in an order that works, by depth-first search over runs of one action. It first follows its
/// preferences to the end, which is nearly always enough and keeps like steps together. Only then does it go back, and
/// check at each step that what is left can still be done. Every plan that it finds goes to the incumbent.
class Sequencer {
public:
    explicit Sequencer(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// The uses must be whole. It goes on from `prefix`, and stops at a plan that costs at most `enough` in all, or
    /// after trying `patience` more runs than the first pass took.
    void begin(const Problem& problem, const Walk& prefix, std::span<const Use> uses, double enough,
               std::size_t patience);
    /// Works a little, and says whether it has finished.
    bool advance(Problem& problem);

    /// Whether any order reached the goal, even if at no saving.
    [[nodiscard]] bool reached_goal() const { return reached_goal_; }
    /// The order that got most done, with its prefix.
    [[nodiscard]] const Walk& furthest() const { return furthest_; }
    [[nodiscard]] std::size_t bytes() const {
        return walk_.bytes() + furthest_.bytes() + 16 * saved_states_.size() + 48 * options_.size() + seen_.bytes();
    }
    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }

private:
    /// The order of preference.
    enum class Rank : std::uint8_t {
        /// Here, and all its uses at once.
        whole_run,
        part_run,
        /// The next place of the counted trips, or a step that opens the way to other work.
        onward,
        distant_whole_run,
        distant_part_run,
        /// Some of its gain would be lost, as in eating when nearly full.
        wasteful,
        aimless,
    };
    struct Option {
        /// One step only, in place of as many as can be taken.
        bool single = false;
        Rank rank = Rank::whole_run;
        double distance = 0;
        /// A position in `left_`.
        std::uint32_t use = 0;
        auto operator<=>(const Option&) const = default;
    };
    /// A point between runs.
    struct Frame {
        std::size_t length = 0;
        double cost = 0;
        double progress = 0;
        std::uint32_t first_option = 0;
        std::uint32_t next_option = 0;
        /// The run now taken from here: positions in `left_` and `trips_`, and how many steps.
        std::uint32_t use = 0;
        std::optional<std::uint32_t> trip;
        double taken = 0;
    };

    void open_frame(Problem& problem);
    void close_frame();
    void list_options(Problem& problem);
    [[nodiscard]] std::optional<Option> rate(Problem& problem, std::uint32_t use);
    /// How many times in a row the column's needs allow it.
    [[nodiscard]] double possible_uses(const LinearTask& task, ColumnId column, const Word* state);
    [[nodiscard]] bool opens_way(const LinearTask& task, const Word* after);
    [[nodiscard]] bool wastes(const LinearTask& task, ColumnId column) const;
    [[nodiscard]] std::optional<std::uint32_t> trip_to(const Problem& problem, ColumnId column) const;
    void start_run(const Problem& problem);
    /// True once the run has ended.
    bool extend_run(Problem& problem);
    void end_run(Problem& problem);
    void undo_run(const Problem& problem);
    [[nodiscard]] bool is_promising(const Problem& problem);
    [[nodiscard]] bool is_harmless(const LinearTask& task, const Use& use) const;

    /// What the uses that are left add to a quantity, and the most that they need of it.
    struct Outlook {
        double net = 0;
        double worst = 0;
        ThresholdId need;
    };

    std::pmr::memory_resource* memory_;
    Walk walk_{memory_};
    Walk furthest_{memory_};
    /// Actions and trips, with the counts that are left.
    Array<Use> left_{memory_};
    Array<Use> trips_{memory_};
    /// Alternatives of an `or`, which need no step.
    Array<Use> free_{memory_};
    Array<Frame> frames_{memory_};
    Array<Word> saved_states_{memory_};
    Array<Option> options_{memory_};
    /// Hashes of the state with the counts left, and the cheapest way to each.
    NodeStore seen_{memory_};
    Supply supply_{memory_};
    IdArray<QuantityId, Outlook> outlook_{memory_};
    Array<Use> remaining_{memory_};

    double enough_ = 0;
    double progress_ = 0;
    double furthest_progress_ = 0;
    /// The frame whose walk is the furthest, while that has not been copied.
    std::optional<std::size_t> furthest_frame_;
    std::size_t patience_ = 0;
    bool careful_ = false;
    bool running_ = false;
    bool single_ = false;
    bool reached_goal_ = false;
    bool finished_ = false;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
