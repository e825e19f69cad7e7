#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ploy/agent/memory.hpp"
#include "ploy/agent/recorder.hpp"
#include "ploy/agent/team.hpp"

namespace ploy {

namespace detail {
struct RecordingData;
}

/// What a Recorder wrote, checked throughout and indexed. It never changes, so threads can share it, and a copy is
/// another handle to it. Ticks count from 0, and the moment of a tick is its end.
class Recording {
public:
    /// The newest version of the format that this library reads, and the one that it writes.
    static constexpr std::uint32_t version = 2;
    static constexpr std::size_t default_allowance = std::size_t{256} << 20U;

    struct Track {
        std::string name;
        std::string team;
        std::int64_t first_tick = 0;
        /// The last tick that it is in.
        std::int64_t last_tick = 0;
    };

    struct Goal {
        GoalStatus status = GoalStatus::unwanted;
        /// As given to `Agent::reweight`.
        double scale = 1;
        double extra = 0;
        bool operator==(const Goal&) const = default;
    };

    /// An action that runs beside the agent's first, and what it is done for.
    struct Run {
        ThingAction step;
        ThingGoal goal;
        bool operator==(const Run&) const = default;
    };

    /// As a Memory. Awareness and confidence are rounded up to twentieths.
    struct Recollection {
        Thing thing = Thing::none;
        Point position{};
        Sign how = Sign::seen;
        double awareness = 0;
        double confidence = 0;
        bool noticed = false;
        bool operator==(const Recollection&) const = default;
    };

    /// One agent at one moment. Ids are those of `domain`, and members are as the Agent's of the same name.
    struct Moment {
        /// `behaviour_of` gives its document.
        Domain domain;
        State state;
        /// Where to show it.
        Point position{};
        /// Where its searches start from.
        Point origin{};
        /// By TargetId.
        std::vector<Place> places;
        /// By SlotId.
        std::vector<double> health;
        /// By GoalId.
        std::vector<Goal> goals;
        /// Without rules, which are the game's code. `ruled` lists the actions that had one.
        Overlay overlay;
        std::vector<ActionId> ruled;
        GoalId goal;
        ActionId action;
        std::vector<ActionId> plan;
        ControllerKind controller = ControllerKind::planner;
        bool active = true;
        bool thinking = false;
        bool locked = false;
        /// As `Agent::plan_is_approximate`.
        bool approximate = false;
        /// Seconds until the plan's first step has cooled.
        double cooling = 0;
        NodeCount max_nodes = AgentOptions().max_nodes;

        /// The game's handle for the agent.
        Thing thing = Thing::none;
        Thing goal_thing = Thing::none;
        /// What the running action is done to, or what its target stands for.
        Thing action_thing = Thing::none;
        /// One for each step of `plan`, or empty if none has one.
        std::vector<Thing> plan_things;
        // As in Awareness.
        bool knows_all = true;
        Thing self = Thing::none;
        std::vector<Thing> exceptions;
        std::vector<Thing> remembered;
        /// Without seats, whose times change in every tick.
        std::vector<ThingClaim> claims;
        std::vector<ThingAction> avoided;

        std::vector<Run> beside;
        /// A taken job's cost is as of the last change in who had which.
        GoalMemory goal_memory;
        std::vector<Recollection> memories;
        KeptBeliefs beliefs;

        /// Valid while this moment exists and does not change.
        [[nodiscard]] Awareness awareness() const {
            return {.knows_all = knows_all,
                    .exceptions = exceptions,
                    .remembered = remembered,
                    .self = self,
                    .beliefs = beliefs.view()};
        }
    };

    /// One agent at one moment, with the world that it planned in.
    struct Outlook {
        Moment moment;
        /// Empty if none were recorded, or they do not suit the agent's Domain.
        std::optional<Things> things;
        /// The game gave the things distances. A recording lacks them, so the query goes by straight lines.
        bool lacks_distances = false;
        /// Those of all tracks, as if one Scheduler ticked them, in ascending order of thing. Claimants are tracks.
        std::vector<ThingClaim> claims;
        Claimant asker;
        std::vector<GoalId> switched_off;
        std::vector<GoalWeight> goal_weights;

        /// What the agent would search with, and no goal. Valid while this outlook exists and is not moved.
        [[nodiscard]] Query query() const;
    };

    /// An agent's event, or the game's note.
    struct Happening {
        TrackId track;
        std::int64_t tick = 0;
        /// Worded to follow the track's name: "starts `walk`".
        std::string text;
        /// Both are empty for a note. A field that the recording lacks keeps its default.
        std::optional<Event> event;
        std::optional<Domain> domain;
        /// Of a `plan` event.
        std::vector<ActionId> steps;
        /// One for each of those, or empty if none has one.
        std::vector<Thing> step_things;
    };

    /// Bytes that stop early open up to their last whole entry. What a later release has added is skipped. Damaged
    /// bytes and newer versions are refused, as are bytes that would need more memory than eight times their size plus
    /// `allowance`.
    [[nodiscard]] static Result<Recording> open(std::vector<std::byte> bytes,
                                                std::size_t allowance = default_allowance);
    /// Reads the whole file, which a game may still be writing.
    [[nodiscard]] static Result<Recording> open_file(const std::filesystem::path& path,
                                                     std::size_t allowance = default_allowance);
    /// Whether the file begins as a recording does, of any version.
    [[nodiscard]] static bool recognises(const std::filesystem::path& path);

    /// Whether it stops without its end mark: the game crashed, or is still running.
    [[nodiscard]] bool cut_off() const;
    [[nodiscard]] std::int64_t ticks() const;
    /// Seconds from the start to the end of a tick. Ticks outside the recording give the nearest time in it.
    [[nodiscard]] double time(std::int64_t tick) const;
    /// By TrackId.
    [[nodiscard]] std::span<const Track> tracks() const;

    /// Empty outside the track's ticks, and before it was first recorded. Equally fast anywhere in a recording.
    [[nodiscard]] std::optional<Moment> moment(TrackId track, std::int64_t tick) const;
    /// Visits the moment at `first`, if there is one, and then each tick up to `last` in which the agent changed,
    /// until `visit` returns false.
    void replay(TrackId track, std::int64_t first, std::int64_t last,
                const std::function<bool(std::int64_t tick, const Moment&)>& visit) const;

    /// The things at the end of a tick, with straight distances. Empty before they were first recorded, and outside the
    /// recording. It takes time in proportion to their number, anywhere in a recording.
    [[nodiscard]] std::optional<Things> things(std::int64_t tick) const;
    /// For asking why. Empty where `moment` is. Among things, it also reads every other track's moment.
    [[nodiscard]] std::optional<Outlook> outlook(TrackId track, std::int64_t tick) const;

    /// The events and notes of all tracks, in the order of recording. `index` must be below the count.
    [[nodiscard]] std::size_t happening_count() const;
    [[nodiscard]] Happening happening(std::size_t index) const;

private:
    explicit Recording(std::shared_ptr<const detail::RecordingData> data) : data_(std::move(data)) {}

    std::shared_ptr<const detail::RecordingData> data_;
};

}  // namespace ploy
