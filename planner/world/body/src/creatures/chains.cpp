
#include "catalogue.hpp"
#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/spring_chain.hpp"

namespace ploy::body {
namespace {

/// A parameter, and the knob `NAME.parameter` by which phases can scale it.
struct Scaled {
    Quantity value;
    Knob scale;

    Scaled(const Parameters& p, std::string_view parameter)
        : value(p.quantity(parameter)), scale(p.knob(std::string(p.text("name")) + "." + std::string(parameter), 1)) {}

    [[nodiscard]] float operator()(const Context& c) const { return c(value) * c[scale]; }
};

/// Where a chain or a tail is fixed to its agent, and how it is drawn.
class Mount {
public:
    static Description describe(std::string_view kind, std::string_view help) {
        return {kind,
                help,
                {Param::text("name", "What phases call it, as in `" + std::string(kind) + ".length`.").otherwise(kind),
                 Param::integer("links", "How many segments follow the head.").otherwise(14).between(1, 200),
                 Param::quantity("width", "Of a segment, as a share of the agent's own.").otherwise(0.85).between(0, 4),
                 Param::number("taper", "The share of its length over which it narrows.").otherwise(0.4).between(0, 1),
                 Param::number("tip", "The width of the last segment, as a share of the first's.")
                     .otherwise(0.25)
                     .between(0, 4),
                 Param::point("offset", "Where it is fixed: ahead of the agent's centre, to its left, and above.")
                     .in("units"),
                 Param::number("angle", "How far it is turned, anticlockwise, from straight behind.")
                     .in("degrees")
                     .otherwise(0)
                     .between(-180, 180)}};
    }

    explicit Mount(const Parameters& p)
        : joints(static_cast<std::size_t>(p.integer("links")) + 1),
          width_(p, "width"),
          taper_(p.number("taper")),
          tip_(p.number("tip")),
          offset_(p.point("offset")),
          turn_(steering::from_heading<2>(steering::radians(p.number("angle")))) {}

    const std::size_t joints;

    [[nodiscard]] Vec position(const Context& c) const {
        const Kinematics& body = c.self.body;
        const Vec left = steering::left_of(body.forward);
        return c.flat(body.position + body.forward * offset_.x + left * offset_.y +
                      glm::cross(body.forward, left) * offset_.z);
    }
    [[nodiscard]] Vec forward(const Context& c) const {
        return c.self.body.forward * turn_.x + steering::left_of(c.self.body.forward) * turn_.y;
    }

    template <class Position>
    void show(Context& c, Position position_of) const {
        const float radius = c.self.body.radius * width_(c);
        for (std::size_t i = 0; i < joints; ++i) {
            c.self.joints.push_back({position_of(i), radius * steering::taper(i, joints, taper_, tip_), i == 0});
        }
    }

private:
    Scaled width_;
    float taper_;
    float tip_;
    Vec offset_;
    steering::Vec2 turn_;
};

/// The length of a link. It follows its knob a moment late, so that a cancelled action does not make the tip jump.
class LinkLength {
public:
    explicit LinkLength(const Parameters& p) : wanted_(p, "length"), now_(p.cell<float>()) {}

    [[nodiscard]] float reset(const Context& c) const { return c[now_] = wanted_(c); }
    [[nodiscard]] float advance(const Context& c) const {
        constexpr float rate = 30;
        return c[now_] += (wanted_(c) - c[now_]) * steering::eased_share(rate, c.dt);
    }

private:
    Scaled wanted_;
    Cell<float> now_;
};

class ChainTrait {
public:
    explicit ChainTrait(const Parameters& p)
        : mount_(p),
          length_(p),
          stretch_(p, "stretch"),
          stiffness_(p, "stiffness"),
          damping_(p, "damping"),
          bend_limit_(p, "bend_limit"),
          gravity_(p.point("gravity")),
          joints_(p.cell(Vec(0.0F), mount_.joints)),
          segments_(p.cell(steering::ChainSegment<3>(), mount_.joints)),
          clock_(p.cell<steering::ChainClock<3>>()) {}

    void place(Context& c) const {
        chain(c).place(mount_.position(c), mount_.forward(c), {.tight_length = length_.reset(c)});
        show(c);
    }

    void follow(Context& c) const {
        const float length = length_.advance(c);
        const steering::ChainSettings<3> settings{length,      length * (1 + stretch_(c)),        stiffness_(c),
                                                  damping_(c), steering::radians(bend_limit_(c)), c.flat(gravity_)};
        chain(c).update(mount_.position(c), mount_.forward(c), settings, c.dt);
        show(c);
    }

private:
    void show(Context& c) const {
        mount_.show(c, [joints = c.all(joints_)](std::size_t i) { return joints[i]; });
    }
    [[nodiscard]] steering::ChainRef<3> chain(const Context& c) const {
        return {c.all(joints_), c.all(segments_), c[clock_]};
    }

    Mount mount_;
    LinkLength length_;
    Scaled stretch_;
    Scaled stiffness_;
    Scaled damping_;
    Scaled bend_limit_;
    Vec gravity_;
    Cell<Vec> joints_;
    Cell<steering::ChainSegment<3>> segments_;
    Cell<steering::ChainClock<3>> clock_;
};

class TailTrait {
public:
    explicit TailTrait(const Parameters& p)
        : mount_(p),
          mode_(p.text("mode") == "light" ? steering::TailMode::light : steering::TailMode::physical),
          length_(p),
          straighten_(p, "straighten"),
          pull_(p, "pull"),
          mass_(p, "mass"),
          drag_(p, "drag"),
          ease_(p, "ease"),
          pieces_(p.cell(steering::TailPiece<3>(), mount_.joints)) {
        if (p.has("max_distance")) max_distance_.emplace(p, "max_distance");
    }

    void place(Context& c) const {
        steering::place_tail(c.all(pieces_), mount_.position(c), mount_.forward(c), {.spacing = length_.reset(c)});
        show(c);
    }

    void follow(Context& c) const {
        const auto leash = max_distance_ ? std::optional((*max_distance_)(c)) : std::nullopt;
        const steering::TailSettings settings{mode_,    length_.advance(c), straighten_(c), leash,
                                              pull_(c), mass_(c),           drag_(c),       ease_(c)};
        steering::update_tail(c.all(pieces_), mount_.position(c), mount_.forward(c), settings, c.dt);
        show(c);
    }

private:
    void show(Context& c) const {
        mount_.show(c, [pieces = c.all(pieces_)](std::size_t i) { return pieces[i].position; });
    }

    Mount mount_;
    steering::TailMode mode_;
    LinkLength length_;
    Scaled straighten_;
    Scaled pull_;
    Scaled mass_;
    Scaled drag_;
    Scaled ease_;
    std::optional<Scaled> max_distance_;
    Cell<steering::TailPiece<3>> pieces_;
};

template <class Appendage>
Trait load_appendage(const Parameters& p) {
    const Appendage appendage(p);
    return {.place = [appendage](Context& c) { appendage.place(c); },
            .follow = [appendage](Context& c) { appendage.follow(c); }};
}

Param rate_param(std::string_view name, std::string_view help, double fallback, double most) {
    return Param::quantity(name, help).in("1/s").otherwise(fallback).between(0, most);
}

}  // namespace

void add_chains(Library& library) {
    const steering::ChainSettings<3> chain;
    library.add_trait(
        Mount::describe("chain", "A spring chain behind the agent: a snake's body, or a rope. It touches nothing.")
            .with(
                {Param::quantity("length", "Of a link when it is tight.").in("units").otherwise(0.34).between(0, 20),
                 Param::quantity("stretch", "The share by which a loose link is longer.").otherwise(0.15).between(0, 4),
                 rate_param("stiffness", "How fast a link lines up and tightens: 0 is a rope, 100 nearly a rod.",
                            chain.stiffness, 200),
                 rate_param("damping", "How fast a segment stops sliding sideways.", chain.damping, 200),
                 Param::quantity("bend_limit", "Between one link and the next.")
                     .in("degrees")
                     .otherwise(45)
                     .between(0, 180),
                 Param::point("gravity", "What pulls on it.").in("units/s²")}),
        load_appendage<ChainTrait>);
    const steering::TailSettings tail;
    library.add_trait(
        Mount::describe("tail",
                        "An anchor tail: each piece follows an anchor behind the one before. It touches nothing.")
            .with({Param::choice("mode", "Whether pieces are pulled by a force, or only ease into place.",
                                 {"physical", "light"}),
                   Param::quantity("length", "From a piece to its anchor.").in("units").otherwise(0.3).between(0, 20),
                   Param::quantity("max_distance", "The furthest that a piece lags behind the anchor that it follows.")
                       .in("units")
                       .between(0, 20),
                   rate_param("straighten", "How fast pieces line up with the agent.", tail.straighten, 100),
                   Param::quantity("pull", "If `physical`, the force for each unit of distance.")
                       .otherwise(tail.pull)
                       .between(0, 10000),
                   Param::quantity("mass", "If `physical`, of a piece.").otherwise(tail.mass).between(0.01, 100),
                   Param::quantity("drag", "If `physical`, the force against each unit/s.")
                       .otherwise(tail.drag)
                       .between(0, 1000),
                   rate_param("ease", "If `light`, how fast a piece closes on its anchor.", tail.ease, 200)}),
        load_appendage<TailTrait>);
}

}  // namespace ploy::body
