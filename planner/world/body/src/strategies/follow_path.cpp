#include <algorithm>
#include <bit>
#include <string>

#include "aim.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"
#include "ploy/steering/path.hpp"

namespace ploy::body {
namespace {

using steering::distance;

Tag name_of(std::span<const Vec> points, bool loop) {
    std::string text = loop ? "loop" : "line";
    for (const Vec point : points) {
        for (int axis = 0; axis < 3; ++axis) text += " " + std::to_string(std::bit_cast<std::uint32_t>(point[axis]));
    }
    return Tag(text);
}

/// Follows a path from where an earlier run left it, and goes round whatever stands between.
class PathFollower {
public:
    explicit PathFollower(const Parameters& p)
        : points_(p.points("points")),
          flat_(points_),
          state_(p.cell<PathState>()),
          speed_(p.quantity("speed", unbounded)),
          look_ahead_(p.quantity("look_ahead")),
          prediction_(p.quantity("prediction")),
          within_(p.quantity("within")),
          patience_(p.quantity("patience")),
          loop_(p.flag("loop")),
          name_(name_of(points_, loop_)) {
        if (points_.empty()) p.refuse("points", "a path needs at least one point");
        p.uses_journey(loop_ ? JourneyUse::endless : JourneyUse::to_an_end);
        for (Vec& point : flat_) point.z = 0;
    }

    Outcome operator()(Context& c) const {
        PathState& state = c[state_];
        if (!c.self.can_move() && !loop_) return c.fail(Cause::no_progress);
        if (state.phase == PathPhase::fresh) begin(c, state);
        Outcome outcome = advance(c, state);
        std::vector<PathBookmark>& bookmarks = c.self.habits.edit().bookmarks;
        auto bookmark = std::ranges::find(bookmarks, name_, &PathBookmark::path);
        if (outcome.progress == done) {
            if (bookmark != bookmarks.end()) bookmarks.erase(bookmark);
        } else if (state.phase != PathPhase::to_start) {
            if (bookmark == bookmarks.end()) bookmark = bookmarks.insert(bookmark, {name_});
            bookmark->segment = state.segment;
        }
        if (loop_ && outcome.progress != failed) outcome.progress = running;
        return outcome;
    }

private:
    enum class PathPhase : std::uint32_t {
        fresh,
        following,
        /// It travels to the first point.
        to_start,
        /// It travels to the end of its segment, which is blocked.
        to_corner,
    };
    struct PathState {
        std::uint32_t segment = 0;
        PathPhase phase = PathPhase::fresh;
    };

    [[nodiscard]] std::span<const Vec> points(const Context& c) const { return c.planar() ? flat_ : points_; }
    [[nodiscard]] Vec corner(const Context& c, std::uint32_t index) const { return points(c)[index % points_.size()]; }
    [[nodiscard]] Vec foot(const Context& c, std::uint32_t segment) const {
        return nearest_on_leg(corner(c, segment), corner(c, segment + 1), c.self.body.position);
    }
    [[nodiscard]] bool is_last(std::uint32_t segment) const { return !loop_ && segment + 2 >= points_.size(); }
    /// Within this of a segment, it is on it.
    [[nodiscard]] float width(const Context& c) const { return c(look_ahead_) + c.self.body.radius; }

    void begin(const Context& c, PathState& state) const {
        const Vec here = c.self.body.position;
        state.phase = PathPhase::following;
        const auto bookmark = std::ranges::find(c.self.habits->bookmarks, name_, &PathBookmark::path);
        if (bookmark != c.self.habits->bookmarks.end()) {
            state.segment = bookmark->segment;
        } else if (loop_) {
            for (std::uint32_t segment = 1; segment < points_.size(); ++segment) {
                if (distance(foot(c, segment), here) < distance(foot(c, state.segment), here)) state.segment = segment;
            }
        } else if (distance(foot(c, 0), corner(c, 0)) > width(c)) {
            const bool on_first_leg = distance(foot(c, 0), here) <= width(c) && distance(here, corner(c, 1)) > width(c);
            if (!on_first_leg) state.phase = PathPhase::to_start;
        }
    }

    [[nodiscard]] Outcome travel_to(Context& c, Vec place, float within) const {
        return travel(c, Sighting::at(place), {.within = within, .speed = c(speed_), .patience = c(patience_)});
    }

    /// Where something stands on a corner, it is enough to come nearer to that than half way to the next.
    [[nodiscard]] Outcome pass_by(Context& c, std::uint32_t index) const {
        const Vec place = corner(c, index);
        const Outcome outcome = travel(c, Sighting::at(place), {c(look_ahead_), c(speed_), true, c(patience_)});
        const float near_enough = std::max(width(c), distance(place, corner(c, index + 1)) / 2);
        if (outcome.progress != done || distance(c.self.body.position, place) <= near_enough) return outcome;
        return c.fail(is_stuck(c, c(patience_)) ? Cause::no_progress : Cause::no_path);
    }

    [[nodiscard]] Outcome advance(Context& c, PathState& state) const {
        const Vec here = c.self.body.position;
        if (state.phase == PathPhase::following && c.owns_journey && c.self.journey.headway.careful &&
            !is_open(c, corner(c, state.segment + 1)))
            state.phase = PathPhase::to_corner;
        if (state.phase == PathPhase::following) {
            const Vec join = foot(c, state.segment);
            if (distance(join, here) <= width(c) || is_open(c, join)) return follow(c, state);
            const Outcome rejoining = travel_to(c, join, c(look_ahead_));
            if (rejoining.progress == underway) return rejoining;
            state.phase = PathPhase::to_corner;
        }
        const bool to_start = state.phase == PathPhase::to_start;
        const bool to_end = !to_start && is_last(state.segment);
        const std::uint32_t next = to_start ? 0 : state.segment + 1;
        if (to_end) return travel_to(c, corner(c, next), c(within_));
        Outcome outcome = pass_by(c, next);
        if (outcome.progress != done) return outcome;
        state = {to_start ? 0 : (state.segment + 1) % static_cast<std::uint32_t>(points_.size()), PathPhase::following};
        forget_route(c);
        outcome.progress = underway;
        return outcome;
    }

    [[nodiscard]] Outcome follow(Context& c, PathState& state) const {
        steering::PathProgress progress{state.segment, true};
        const steering::PathSettings settings{c(speed_), c(look_ahead_), c(prediction_), loop_};
        const auto push = steering::follow_path(c.mover(), points(c), progress, settings);
        state.segment = progress.segment;
        forget_route(c);
        const Vec next = corner(c, state.segment + 1);
        const bool there = progress.remaining <= std::max(c(within_), least_gap(next));
        if (!there) head_for(c, next, c(speed_));
        if (is_stuck(c, c(patience_))) return c.fail(Cause::no_progress);
        return {progress_of(there, loop_), push.linear};
    }

    std::vector<Vec> points_;
    std::vector<Vec> flat_;
    Cell<PathState> state_;
    Quantity speed_;
    Quantity look_ahead_;
    Quantity prediction_;
    Quantity within_;
    Quantity patience_;
    bool loop_;
    Tag name_;
};

}  // namespace

void add_path_following(Library& library) {
    library.add_strategy(
        {"follow_path",
         "Follows the line through some points, and comes to rest on the last. After an interruption it goes on to the "
         "point that it had not reached. Where the line is blocked, it finds its own way to the next point.",
         {Param::point("points", "The path.").in("units").list().required(), speed_param(),
          Param::flag("loop", "The last point leads back to the first, without end.", false),
          length_param("look_ahead", "How far along it aims. More cuts corners.", 1),
          time_param("prediction", "It steers by where it will be by then, and so turns before a corner.", 0),
          within_param(0.05), patience_param()}},
        [](const Parameters& p) { return PathFollower(p); });
}

}  // namespace ploy::body
