#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "catalogue.hpp"
#include "ploy/core/detail/prefetch.hpp"
#include "ploy/steering/detail/motions.hpp"
#include "ploy/steering/flock.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

/// What passes between one agent's strategy and the solver.
struct FlockExchange {
    steering::FlockForces<3> forces;
    /// The flock's mean push along its members' courses. It is taken off, or the flock's shape would set its speed.
    float surge = 0;
    /// The strategy ran in the last tick.
    std::uint32_t wanted = 0;
};

/// Whom an agent flocks with.
struct Flockmates {
    bool by_team = false;
    /// The tags of those of other kinds.
    std::vector<Tag> guests;

    [[nodiscard]] Tag flock_of(const Presence& one) const { return by_team ? one.team : Tag(); }
    [[nodiscard]] static bool is_kin(const Presence& self, const Presence& other) {
        // An agent's second tag is its kind.
        return other.is_agent() && other.tags[1] == self.tags[1];
    }
    [[nodiscard]] bool is_guest(const Presence& self, const Presence& other) const {
        return other.is_agent() && !is_kin(self, other) &&
               std::ranges::any_of(guests, [&](Tag tag) { return other.has(tag); });
    }
};

template <int D>
struct FlockScratch {
    steering::FlockSolver<D> solver;
    std::vector<steering::Boid<D>> boids;
    std::vector<steering::Vec<D>> sums;
    std::vector<steering::FlockForces<D>> forces;
};

/// Runs the vector solver once for all agents of one kind, unless none of them is flocking.
class FlockBatch {
public:
    FlockBatch(const steering::FlockRules& rules, Cell<FlockExchange> exchange, Flockmates mates)
        : rules_(rules), exchange_(exchange), mates_(std::move(mates)) {}

    void operator()(const ActorGroup& group) {
        bool wanted = false;
        for (std::size_t i = 0; i < group.actors.size() && !wanted; ++i)
            wanted = group.context(i)[exchange_].wanted != 0;
        if (!wanted) return;
        members_.resize(group.actors.size());
        std::iota(members_.begin(), members_.end(), 0U);
        const auto team = [&](std::uint32_t i) { return mates_.flock_of(group.actors[i]->physique()); };
        if (mates_.by_team) std::ranges::sort(members_, {}, [&](std::uint32_t i) { return std::pair(team(i), i); });
        if (!mates_.guests.empty()) find_guests(group);
        for (auto first = members_.begin(); first != members_.end();) {
            const auto last =
                std::find_if(first, members_.end(), [&](std::uint32_t i) { return team(i) != team(*first); });
            if (group.world.dimensions() == 2) {
                solve(group, {first, last}, on_plane_);
            } else {
                solve(group, {first, last}, in_space_);
            }
            first = last;
        }
    }

private:
    void find_guests(const ActorGroup& group) {
        const Presence& member = group.actors.front()->physique();
        float spread = 0;
        for (const Actor* other : group.actors)
            spread = std::max(spread, steering::distance(member.body.position, other->physique().body.position));
        const float reach = std::max({rules_.separation.radius, rules_.alignment.radius, rules_.cohesion.radius});
        guests_.clear();
        group.world.each_near(member.body.position, spread + reach, [&](const Presence& other) {
            if (mates_.is_guest(member, other) && group.context(0).trusts(other)) guests_.push_back(&other);
        });
        std::ranges::sort(guests_, {},
                          [&](const Presence* one) { return std::pair(mates_.flock_of(*one), one->handle); });
    }

    /// Guests follow the members, and what is worked out for them is dropped: each kind keeps its own rules.
    template <int D>
    void solve(const ActorGroup& group, std::span<const std::uint32_t> members, FlockScratch<D>& scratch) const {
        scratch.boids.clear();
        const auto add = [&](const Kinematics& body) {
            scratch.boids.push_back(
                {steering::resized<D>(body.position), steering::resized<D>(swarm_velocity(body.velocity))});
        };
        constexpr std::size_t ahead = 16;
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (i + ahead < members.size())
                ploy::detail::prefetch(&group.actors[members[i + ahead]]->physique().body, 1);
            add(group.actors[members[i]]->physique().body);
        }
        const Tag flock = mates_.flock_of(group.actors[members.front()]->physique());
        for (const Presence* guest :
             std::ranges::equal_range(guests_, flock, {}, [&](const Presence* one) { return mates_.flock_of(*one); }))
            add(guest->body);
        scratch.sums.resize(scratch.boids.size());
        scratch.forces.resize(scratch.boids.size());
        if (!scratch.solver.accelerations(rules_, scratch.boids, scratch.sums, group.parallel_for, scratch.forces)) {
            std::ranges::fill(scratch.sums, steering::Vec<D>(0.0F));
            std::ranges::fill(scratch.forces, steering::FlockForces<D>());
        }
        float surge = 0;
        for (std::size_t i = 0; i < members.size(); ++i)
            surge += steering::dot(scratch.sums[i], steering::direction(scratch.boids[i].velocity));
        surge /= static_cast<float>(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (i + 2 * ahead < members.size()) {
                ploy::detail::prefetch(&group.actors[members[i + 2 * ahead]]->physique().cells);
                ploy::detail::prefetch(&group.context(members[i + ahead])[exchange_]);
            }
            const auto& [separation, alignment, cohesion] = scratch.forces[i];
            group.context(members[i])[exchange_] = {
                {steering::resized<3>(separation), steering::resized<3>(alignment), steering::resized<3>(cohesion)},
                surge};
        }
    }

    steering::FlockRules rules_;
    Cell<FlockExchange> exchange_;
    Flockmates mates_;
    std::vector<std::uint32_t> members_;
    std::vector<const Presence*> guests_;
    FlockScratch<2> on_plane_;
    FlockScratch<3> in_space_;
};

steering::FlockRule read_flock_rule(const Parameters& p, const std::string& name) {
    return {p.number(name + "_radius"), steering::cos(steering::radians(p.number(name + "_view") / 2)), p.number(name)};
}

/// The solver keeps no list of neighbours, so this finds again those that some rule heeds.
void note_flockmates(const Context& c, const steering::FlockRules& rules, const Flockmates& mates) {
    const auto notes = c.notes();
    const Vec here = c.self.body.position;
    const Vec course = steering::direction(c.self.body.velocity);
    const std::array<std::pair<std::string_view, steering::FlockRule>, 3> named{
        {{"separation", rules.separation}, {"alignment", rules.alignment}, {"cohesion", rules.cohesion}}};
    float reach = 0;
    for (const auto& [name, rule] : named) {
        if (rule.weight == 0) continue;
        notes.range(name, here, rule.radius);
        reach = std::max(reach, rule.radius);
    }
    c.world.each_near(here, reach, [&](const Presence& other) {
        const bool is_mate = Flockmates::is_kin(c.self, other) || mates.is_guest(c.self, other);
        if (!is_mate || mates.flock_of(other) != mates.flock_of(c.self) || other.handle == c.self.handle) return;
        const Vec offset = other.body.position - here;
        const float gap = steering::length(offset);
        const auto heeds = [&](const auto& entry) {
            const steering::FlockRule& rule = entry.second;
            const bool in_view = course == Vec(0.0F) || steering::dot(offset, course) >= rule.cosine * gap;
            return rule.weight != 0 && gap <= rule.radius && (in_view || gap < rules.close_radius);
        };
        if (std::ranges::any_of(named, heeds)) notes.neighbour(here, other.body.position);
    });
}

class Flocking {
public:
    explicit Flocking(const Parameters& p)
        : rules_{read_flock_rule(p, "separation"), read_flock_rule(p, "alignment"), read_flock_rule(p, "cohesion"),
                 p.number("close_radius")},
          exchange_(p.cell<FlockExchange>()),
          mates_{p.text("with") == "team", p.mentions("also")},
          speed_(p.has("speed") ? std::optional(p.quantity("speed")) : std::nullopt),
          pace_(p.quantity("pace")) {
        p.add({.run = FlockBatch(rules_, exchange_, mates_)});
    }

    Outcome operator()(Context& c) const {
        steering::detail::Motion motion{&c.self.body, c.self.limits()};
        const steering::detail::Cruise cruise = cruise_of(c);
        steering::detail::Motions(c.planar() ? 2 : 3, c.dt).cruise({&motion, 1}, {&cruise, 1});
        return {running, motion.linear};
    }

    void operator()(const Cohort& cohort) const {
        std::array<steering::detail::Motion, Cohort::most> motions;
        std::array<steering::detail::Cruise, Cohort::most> cruises;
        const std::size_t count = cohort.actors.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Context c = cohort.context(i);
            motions[i].body = &c.self.body;
            motions[i].limits = c.self.limits();
            cruises[i] = cruise_of(c);
        }
        steering::detail::Motions(cohort.setting.planar ? 2 : 3, cohort.setting.dt)
            .cruise(std::span(motions).first(count), std::span(cruises).first(count));
        for (std::size_t i = 0; i < count; ++i) cohort.outcomes[i]->linear = motions[i].linear;
    }

private:
    [[nodiscard]] steering::detail::Cruise cruise_of(const Context& c) const {
        FlockExchange& exchange = c[exchange_];
        exchange.wanted = 1;
        if (c.notes()) annotate(c, exchange.forces);
        const float top = c.self.stat(Stat::max_speed);
        return {exchange.forces.separation + exchange.forces.alignment + exchange.forces.cohesion, exchange.surge,
                speed_ ? std::min(c(*speed_), top) : top / 2, c(pace_)};
    }

    void annotate(const Context& c, const steering::FlockForces<3>& forces) const {
        constexpr float seconds_shown = 0.25F;
        c.notes().arrow("separation", c.self.body.position, forces.separation * seconds_shown);
        c.notes().arrow("alignment", c.self.body.position, forces.alignment * seconds_shown);
        c.notes().arrow("cohesion", c.self.body.position, forces.cohesion * seconds_shown);
        note_flockmates(c, rules_, mates_);
    }

    steering::FlockRules rules_;
    Cell<FlockExchange> exchange_;
    Flockmates mates_;
    std::optional<Quantity> speed_;
    Quantity pace_;
};

Library::Run load_flock(const Parameters& p) {
    Flocking flocking(p);
    p.runs_in_cohorts(flocking);
    return flocking;
}

void describe_flock_rule(Description& flock, const std::string& name, std::string_view help, double weight,
                         double radius, double view) {
    flock.with({Param::number(name, help).in("units/s²").otherwise(weight).between(0, 100),
                Param::number(name + "_radius", "How near a neighbour must be for `" + name + "`.")
                    .in("units")
                    .otherwise(radius)
                    .between(0, 100),
                Param::number(name + "_view", "The whole angle in which neighbours count for `" + name + "`.")
                    .in("degrees")
                    .otherwise(view)
                    .between(0, 360)});
}

}  // namespace

void add_flocking(Library& library) {
    Description flock(
        "flock", "Moves with the other agents of its kind, whatever they are doing. It is fast enough for thousands.",
        {Param::choice("with", "All of its kind, or only those of them in its own team.", {"kind", "team"}),
         Param::text("also", "Other kinds, spawns or teams that it flocks with. They heed it only if they name it too.")
             .in("tag")
             .list(),
         Param::quantity("speed", "Its cruising speed. By default, half of `max_speed`.").in("units/s").from(0),
         rate_param("pace", "How fast it returns to that speed.", 3, 20)});
    describe_flock_rule(flock, "separation", "The push away from neighbours.", 5, 1.5, 270);
    describe_flock_rule(flock, "alignment", "The push towards their mean heading.", 3.5, 4, 270);
    describe_flock_rule(flock, "cohesion", "The pull towards their centre.", 2, 6, 360);
    flock.with({Param::number("close_radius", "A neighbour this near counts even out of view.")
                    .in("units")
                    .otherwise(1)
                    .between(0, 100)});
    library.add_strategy(flock, load_flock);
}

}  // namespace ploy::body
