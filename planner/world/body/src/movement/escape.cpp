#include "movement/travel.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/steering/motion.hpp"

namespace ploy::body {
namespace {

using steering::distance;

constexpr int straight_ways = 32;
constexpr std::uint32_t searched_ways = 8;
/// Seconds for which it keeps to a way though the threat moves, and for which it stays cornered before it looks again.
constexpr float least_commitment = 0.5F;
constexpr float cornered_for = 2;

/// One tick's view of an escape.
class EscapeTick {
public:
    EscapeTick(Context& context, const Sighting& threat, const EscapeOptions& options)
        : context_(context),
          journey_(context.self.journey),
          plan_(journey_.detour.edit().escape),
          threat_(threat),
          options_(options),
          mover_(context.mover(options.speed)),
          here_(mover_.body.position),
          gap_(distance(here_, threat.body.position)),
          away_(steering::direction(here_ - threat.body.position, mover_.body.forward)),
          safe_(options.beyond ? *options.beyond + mover_.body.radius
                               : gap_ + std::max(8 * mover_.body.radius, 2 * mover_.limits.max_speed)) {}

    Outcome run() {
        plan_.age += context_.dt;
        if (plan_.status != Escape::Status::straight && plan_.age >= least_commitment &&
            distance(plan_.threat, threat_.body.position) > std::max(gap_ / 4, mover_.body.radius)) {
            start_afresh();
        }
        if (plan_.status == Escape::Status::straight) {
            if (const auto outcome = run_straight()) return *outcome;
            choose_straight_way();
        }
        if (plan_.status == Escape::Status::searching) search_on();
        mover_.notes.point("refuge", plan_.refuge);
        if (plan_.status == Escape::Status::running) return run_to_refuge();
        return {underway, steering::arrive(mover_, plan_.refuge).linear};
    }

private:
    void start_afresh() {
        plan_ = {};
        journey_.forget_route();
        std::erase_if(journey_.detour.edit().blockers, [](const Blocker& blocker) { return !blocker.handle.valid(); });
    }

    [[nodiscard]] std::optional<Outcome> run_straight() const {
        const float speed = steering::length(mover_.body.velocity);
        const float to_turn = speed * (context_.dt + speed / std::max(mover_.limits.max_acceleration, steering::tiny));
        const float ahead =
            std::min(to_turn + 2 * mover_.body.radius + least_gap(here_), options_.beyond.value_or(unbounded) - gap_);
        if (!is_open(context_, here_ + away_ * ahead)) return std::nullopt;
        head_for(context_, here_ + away_ * (safe_ - gap_), options_.speed);
        if (options_.beyond && is_stuck(context_, options_.patience)) return context_.fail(Cause::no_progress);
        return Outcome{underway, steering::evade(mover_, threat_.body, options_.horizon).linear};
    }

    [[nodiscard]] Vec turned(float turns) const {
        return steering::from_heading<3>(steering::heading_of(away_) + 2 * steering::pi * turns);
    }

    /// Any way out beats any dead end. Among either, it prefers to end far off, to keep its distance, and a short way.
    void weigh(std::span<const Vec> corners) {
        const Vec danger = threat_.body.position;
        float closest = gap_;
        float length = 0;
        Vec from = here_;
        for (const Vec to : corners) {
            closest = std::min(closest, distance(nearest_on_leg(from, to, danger), danger));
            length += distance(std::exchange(from, to), to);
        }
        const float end = std::min(distance(from, danger), safe_);
        // With no end to reach, it has no reason to brush past the threat.
        const float least = options_.beyond ? std::min(gap_ / 2, mover_.body.radius + threat_.body.radius) : gap_ / 2;
        if (closest < least) return;
        const bool way_out = end >= safe_ - mover_.body.radius / 2;
        const float score = end - (gap_ - closest) - length / 10;
        if (std::pair(way_out, score) <= std::pair(plan_.way_out, plan_.score)) return;
        plan_.refuge = from;
        plan_.score = score;
        plan_.way_out = way_out;
    }

    /// As far as it can go along a bearing, until it is safe.
    [[nodiscard]] Vec end_of(Vec bearing) const {
        constexpr int halvings = 6;
        const float outward = steering::dot(here_ - threat_.body.position, bearing);
        float blocked = std::sqrt(outward * outward + safe_ * safe_ - gap_ * gap_) - outward;
        if (is_open(context_, here_ + bearing * blocked)) return here_ + bearing * blocked;
        float open = 0;
        for (int i = 0; i < halvings; ++i) {
            const float middle = (open + blocked) / 2;
            (is_open(context_, here_ + bearing * middle) ? open : blocked) = middle;
        }
        return here_ + bearing * open;
    }

    void choose_straight_way() {
        plan_ = {.threat = threat_.body.position, .refuge = here_, .score = gap_};
        for (int i = 0; i < straight_ways; ++i) {
            const Vec end = end_of(turned(static_cast<float>(i) / straight_ways));
            weigh({&end, 1});
        }
        journey_.forget_route();
        plan_.status = plan_.way_out ? Escape::Status::running : Escape::Status::searching;
        // So that a way to a door does not lead through the threat.
        const float berth = std::min(gap_ / 2, threat_.body.radius + 2 * mover_.body.radius);
        if (!plan_.way_out) journey_.detour.edit().blockers.push_back({{}, threat_.body.position, berth});
    }

    /// Asks for a way to one place after another, all round the threat.
    void search_on() {
        Route& route = journey_.detour.edit().route;
        if (route.status == Route::Status::asked) return;
        if (!route.corners.empty()) weigh(route.corners);
        route.forget();
        if (plan_.way_out || plan_.searches >= searched_ways) {
            plan_.status = Escape::Status::running;
            return;
        }
        // Straight away first, then further round on either side in turn.
        const std::uint32_t step = (++plan_.searches) / 2;
        const float turns = static_cast<float>(step) / searched_ways * (plan_.searches % 2 == 0 ? 1.0F : -1.0F);
        Vec place = threat_.body.position + turned(turns) * (1.5F * safe_);
        place.z = here_.z;
        ask_for_route(context_, place, 0, true);
    }

    Outcome run_to_refuge() {
        Outcome outcome =
            travel(context_, Sighting::at(plan_.refuge),
                   {.within = mover_.body.radius / 4, .speed = options_.speed, .patience = options_.patience});
        if (outcome.progress == underway) return outcome;
        const bool cornered = outcome.progress == done && !plan_.way_out;
        if (options_.beyond && cornered) return context_.fail(Cause::no_path);
        if (options_.beyond && outcome.progress == failed) return outcome;
        if (!cornered || plan_.age >= cornered_for) start_afresh();
        outcome.progress = underway;
        return outcome;
    }

    Context& context_;
    Journey& journey_;
    Escape& plan_;
    const Sighting& threat_;
    const EscapeOptions& options_;
    steering::Mover<3> mover_;
    Vec here_;
    float gap_;
    Vec away_;
    /// The distance from the threat that it makes for.
    float safe_;
};

}  // namespace

Outcome escape(Context& context, const Sighting& threat, const EscapeOptions& options) {
    if (!context.self.can_move()) return options.beyond ? context.fail(Cause::no_progress) : Outcome{underway};
    if (!context.owns_journey)
        return {underway, steering::evade(context.mover(options.speed), threat.body, options.horizon).linear};
    return EscapeTick(context, threat, options).run();
}

}  // namespace ploy::body
