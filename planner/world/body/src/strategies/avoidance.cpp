#include "ploy/steering/avoidance.hpp"

#include <algorithm>
#include <array>

#include "aim.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"

// Strategies that ask for nothing until something is near, and so suit `blend` and `priority`.
namespace ploy::body {
namespace {

/// The nearest other agents, with the agent itself among them in the order of their handles.
class Neighbours {
public:
    static constexpr std::size_t most = 24;

    Neighbours(const Context& c, float range, Tag tag) {
        std::array<Candidate, most + 1> nearest;
        const auto end = [&] { return nearest.begin() + static_cast<std::ptrdiff_t>(count_); };
        c.world.some_near(c.self.body.position, range, c.self.handle.index, [&](const Presence& other) {
            if (!other.is_agent() || other.handle == c.self.handle || (tag.valid() && !other.has(tag))) return;
            if (!c.trusts(other)) return;
            nearest[count_++] = {steering::length_squared(other.body.position - c.self.body.position), &other};
            std::push_heap(nearest.begin(), end());
            if (count_ <= most) return;
            std::pop_heap(nearest.begin(), end());
            --count_;
        });
        nearest[count_++] = {0, &c.self};
        std::sort(nearest.begin(), end(), [](Candidate a, Candidate b) { return a.who->handle < b.who->handle; });
        for (std::size_t i = 0; i < count_; ++i) {
            bodies_[i] = nearest[i].who->body;
            if (nearest[i].who == &c.self) own_ = i;
        }
    }

    [[nodiscard]] steering::Group<3> group() const { return {{bodies_.data(), count_}, own_}; }

    void note(const steering::Annotator<3>& notes, float range) const {
        notes.range("range", bodies_[own_].position, range);
        for (std::size_t i = 0; i < count_; ++i) {
            if (i != own_) notes.neighbour(bodies_[own_].position, bodies_[i].position);
        }
    }

private:
    struct Candidate {
        float gap;
        const Presence* who;
        bool operator<(const Candidate& other) const {
            return gap != other.gap ? gap < other.gap : who->handle < other.who->handle;
        }
    };

    std::array<Kinematics, most + 1> bodies_;
    std::size_t count_ = 0;
    std::size_t own_ = 0;
};

/// `behaviour` is given the context, the group and the range. Unless `all_count`, it annotates those that do.
template <class Behaviour>
Library::Run among_neighbours(const Parameters& p, Behaviour behaviour, bool all_count = true) {
    return [all_count, range = p.quantity("range"), tag = p.mention("tag"),
            behaviour = std::move(behaviour)](Context& c) -> Outcome {
        const Neighbours neighbours(c, c(range), tag);
        if (const auto notes = c.notes(); notes && all_count) neighbours.note(notes, c(range));
        if (neighbours.group().bodies.size() == 1) return {};
        return {running, behaviour(c, neighbours.group(), c(range))};
    };
}

Description describe_among(std::string_view kind, std::string_view help, double range) {
    return {kind,
            help,
            {length_param("range", "It heeds the 24 nearest agents whose centres are this near.", range),
             Param::text("tag", "Only agents with this tag count.").in("tag")}};
}

Param margin_param(double fallback) { return length_param("margin", "The room to leave.", fallback); }

struct CautionSource {
    Quantity horizon;
    Quantity margin;

    explicit CautionSource(const Parameters& p) : horizon(p.quantity("horizon")), margin(p.quantity("margin")) {}
    [[nodiscard]] steering::Caution operator()(const Context& c) const { return {c(horizon), c(margin)}; }
};

Library::Run load_avoid_obstacles(const Parameters& p) {
    return [caution = CautionSource(p)](Context& c) -> Outcome {
        if (c.self.journey.headway.finds_way && !c.owns_journey) return {};
        return {running, unless_idle(steering::avoid_obstacles(c.mover(), c.world.obstacles(), caution(c)))};
    };
}

Library::Run load_avoid_collisions(const Parameters& p) {
    return among_neighbours(p, [caution = CautionSource(p)](Context& c, const steering::Group<3>& group, float) {
        return unless_idle(steering::avoid_collisions(c.mover(), group, caution(c)));
    });
}

Library::Run load_contain(const Parameters& p) {
    std::optional<Vec> centre;
    if (p.has("position")) centre = p.point("position");
    return [centre, half_size = glm::abs(p.point("size")) / 2.0F, radius = p.quantity("radius", p.has("size") ? 0 : 10),
            caution = CautionSource(p)](Context& c) -> Outcome {
        steering::Region<3> region{c.flat(centre.value_or(c.self.home)), half_size, c(radius)};
        // A box without height would otherwise press on the agent from above and below.
        if (c.planar() || (half_size.z == 0 && region.radius == 0)) region.half_size.z = largest;
        const auto push = unless_idle(steering::contain(c.mover(), region, caution(c)));
        const Vec beyond = glm::max(glm::abs(c.self.body.position - region.centre) - region.half_size, 0.0F);
        const bool outside = steering::length(beyond) > region.radius;
        return {running, outside ? keep_station(c, region.centre, push, unbounded) : push};
    };
}

using ViewRule = steering::Steering<3> (*)(const steering::Mover<3>&, const steering::Group<3>&, const steering::View&);

Library::Run load_view_rule(const Parameters& p, ViewRule rule) {
    const float cosine = p.number("view") >= 360 ? -1 : steering::cos(steering::radians(p.number("view") / 2));
    return among_neighbours(
        p,
        [rule, cosine](Context& c, const steering::Group<3>& group, float range) {
            return std::optional(rule(c.mover(), group, {range, cosine}).linear);
        },
        false);
}

Library::Run load_separation(const Parameters& p) {
    return among_neighbours(p, [margin = p.quantity("margin")](Context& c, const steering::Group<3>& group, float) {
        return unless_idle(steering::separation(c.mover(), group, c(margin)));
    });
}

}  // namespace

void add_avoidance(Library& library) {
    const Param horizon = time_param("horizon", "How far ahead it looks.", 1);
    const Param margin = margin_param(0.2);
    library.add_strategy({"avoid_obstacles",
                          "Swerves round rocks and turns along walls. It sees only ahead; `move_to` finds a whole way.",
                          {horizon, margin}},
                         load_avoid_obstacles);
    library.add_strategy(
        describe_among("avoid_collisions", "Sidesteps the agent that it would hit first.", 8).with({horizon, margin}),
        load_avoid_collisions);
    library.add_strategy(
        {"contain",
         "Turns back before leaving a circle or a box, and returns to it from outside.",
         {Param::point("position", "The centre. By default, where the agent began.").in("units"),
          length_param("radius", "Of the circle, by default 10; or, with `size`, of the box's corners."),
          Param::point("size", "The box's whole width, depth and height.").in("units"), horizon, margin}},
        load_contain);
    library.add_strategy(
        describe_among("separation", "Pushes away from agents that are too near.", 3).with({margin_param(0.5)}),
        load_separation);
    const Param view = Param::number("view", "The whole angle, round its course, in which neighbours count.")
                           .in("degrees")
                           .otherwise(360)
                           .between(0, 360);
    library.add_strategy(describe_among("alignment", "Matches its neighbours' mean velocity.", 5).with({view}),
                         [](const Parameters& p) { return load_view_rule(p, steering::alignment<3>); });
    library.add_strategy(describe_among("cohesion", "Pulls towards its neighbours' centre.", 5).with({view}),
                         [](const Parameters& p) { return load_view_rule(p, steering::cohesion<3>); });
}

}  // namespace ploy::body
