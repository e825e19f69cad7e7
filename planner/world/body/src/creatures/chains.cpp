#include <functional>

#include "catalogue.hpp"
#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/links.hpp"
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

/// Where a chain or a tail is fixed to its agent, how long its links are, and how it is drawn.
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
                     .between(-180, 180),
                 Param::flag("collides", "It slides along obstacles, rather than pass through them.", true)}};
    }

    explicit Mount(const Parameters& p)
        : joints(static_cast<std::size_t>(p.integer("links")) + 1),
          width_(p, "width"),
          taper_(p.number("taper")),
          tip_(p.number("tip")),
          offset_(p.point("offset")),
          turn_(steering::from_heading<2>(steering::radians(p.number("angle")))),
          wanted_length_(p, "length"),
          length_(p.cell<float>()),
          collides_(p.flag("collides")) {}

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

    [[nodiscard]] float reset_length(const Context& c) const { return c[length_] = wanted_length_(c); }
    /// It follows its knob a moment late, so that a cancelled action does not make the tip jump.
    [[nodiscard]] float advance_length(const Context& c) const {
        constexpr float rate = 30;
        return c[length_] += (wanted_length_(c) - c[length_]) * steering::eased_share(rate, c.dt);
    }

    /// The arguments are those of `keep_links_out`.
    void collide(const Context& c, const auto& position, const auto& displace) const {
        if (!collides_ || c.world.obstacles().empty()) return;
        // A body that is wider than its head must still follow that through a gap.
        const float radius = c.self.body.radius * std::min(width_(c), 1.0F);
        const auto slide = [&](std::size_t joint, Kinematics& ball, Vec from) {
            ball.radius = radius * std::min(steering::taper(joint, joints, taper_, tip_), 1.0F);
            // With an offset, the first joint may itself be in a wall or beyond it.
            c.keep_out(ball, joint == 1 ? c.self.body.position : from);
        };
        steering::keep_links_out<3>(joints, position, slide, displace);
    }

    template <class Link, class Position = std::identity>
    void show(Context& c, Cell<Link> links, Position position = {}) const {
        const float radius = c.self.body.radius * width_(c);
        for (std::size_t i = 0; i < joints; ++i) {
            const float share = steering::taper(i, joints, taper_, tip_);
            c.self.joints.push_back({std::invoke(position, c.all(links)[i]), radius * share, i == 0});
        }
    }

private:
    Scaled width_;
    float taper_;
    float tip_;
    Vec offset_;
    steering::Vec2 turn_;
    Scaled wanted_length_;
    Cell<float> length_;
    bool collides_;
};

Trait load_chain(const Parameters& p) {
    const Mount mount(p);
    const Scaled stretch(p, "stretch");
    const Scaled stiffness(p, "stiffness");
    const Scaled damping(p, "damping");
    const Scaled bend_limit(p, "bend_limit");
    const Vec gravity = p.point("gravity");
    const auto joints = p.cell(Vec(0.0F), mount.joints);
    const auto segments = p.cell(steering::ChainSegment<3>(), mount.joints);
    const auto clock = p.cell<steering::ChainClock<3>>();
    const auto chain = [=](Context& c) { return steering::ChainRef<3>{c.all(joints), c.all(segments), c[clock]}; };
    const auto place = [=](Context& c) {
        chain(c).place(mount.position(c), mount.forward(c), {.tight_length = mount.reset_length(c)});
        mount.show(c, joints);
    };
    const auto follow = [=](Context& c) {
        const float length = mount.advance_length(c);
        const steering::ChainSettings<3> settings{length,     length * (1 + stretch(c)),        stiffness(c),
                                                  damping(c), steering::radians(bend_limit(c)), c.flat(gravity)};
        chain(c).update(mount.position(c), mount.forward(c), settings, c.dt);
        mount.collide(
            c, [&](std::size_t i) { return c.all(joints)[i]; },
            [&](std::size_t i, Vec to) { chain(c).displace(i, to); });
        mount.show(c, joints);
    };
    return {.place = place, .follow = follow};
}

Trait load_tail(const Parameters& p) {
    const Mount mount(p);
    const auto mode = p.text("mode") == "light" ? steering::TailMode::light : steering::TailMode::physical;
    const Scaled straighten(p, "straighten");
    const Scaled pull(p, "pull");
    const Scaled mass(p, "mass");
    const Scaled drag(p, "drag");
    const Scaled ease(p, "ease");
    const auto max_distance = p.has("max_distance") ? std::optional(Scaled(p, "max_distance")) : std::nullopt;
    const auto pieces = p.cell(steering::TailPiece<3>(), mount.joints);
    const auto place = [=](Context& c) {
        steering::place_tail(c.all(pieces), mount.position(c), mount.forward(c), {.spacing = mount.reset_length(c)});
        mount.show(c, pieces, &steering::TailPiece<3>::position);
    };
    const auto follow = [=](Context& c) {
        const auto leash = max_distance ? std::optional((*max_distance)(c)) : std::nullopt;
        const steering::TailSettings settings{
            mode, mount.advance_length(c), straighten(c), leash, pull(c), mass(c), drag(c), ease(c)};
        steering::update_tail(c.all(pieces), mount.position(c), mount.forward(c), settings, c.dt);
        mount.collide(
            c, [&](std::size_t i) { return c.all(pieces)[i].position; },
            [&](std::size_t i, Vec to) { steering::displace_piece(c.all(pieces)[i], to); });
        mount.show(c, pieces, &steering::TailPiece<3>::position);
    };
    return {.place = place, .follow = follow};
}

}  // namespace

void add_chains(Library& library) {
    const steering::ChainSettings<3> chain;
    library.add_trait(
        Mount::describe("chain", "A spring chain behind the agent: a snake's body, or a rope.")
            .with(
                {Param::quantity("length", "Of a link when it is tight.").in("units").otherwise(0.34).between(0, 20),
                 Param::quantity("stretch", "The share by which a loose link is longer.").otherwise(0.15).between(0, 4),
                 rate_param("stiffness", "How fast a link lines up and tightens: 0 is a rope, 100 nearly a rod.",
                            chain.stiffness, 200),
                 rate_param("damping", "How fast a segment stops sliding sideways.", chain.damping, 200),
                 angle_param("bend_limit", "Between one link and the next.", 45, 180),
                 Param::point("gravity", "What pulls on it.").in("units/s²")}),
        load_chain);
    const steering::TailSettings tail;
    library.add_trait(
        Mount::describe("tail", "An anchor tail: each piece follows an anchor behind the one before.")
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
        load_tail);
}

}  // namespace ploy::body
