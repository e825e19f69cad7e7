#include <ranges>

#include "axes.hpp"
#include "context.hpp"
#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/spring_chain.hpp"

using namespace ploy::capi;
namespace steer = ploy::steering;

namespace {

/// An anchor tail with the functions of a SpringChain, so that one binding serves both.
template <int D>
struct AnchorTail {
    using Vec = steer::Vec<D>;

    AnchorTail(Vec head, Vec forward, std::size_t count) : pieces(count) { place(head, forward, {}); }
    steer::Status place(Vec head, Vec forward, const steer::TailSettings& settings) {
        return steer::place_tail<D>(pieces, head, forward, settings);
    }
    steer::Status update(Vec head, Vec forward, const steer::TailSettings& settings, float dt) {
        return steer::update_tail<D>(pieces, head, forward, settings, dt);
    }
    [[nodiscard]] auto joints() const { return std::views::transform(pieces, &steer::TailPiece<D>::position); }

    std::vector<steer::TailPiece<D>> pieces;
};

template <int D, class Body, class Settings>
struct Trail {
    Trail(Axes<D> space, std::size_t count) : axes(space), body(steer::Vec<D>(0.0F), steer::axis<D>(0), count) {}

    Axes<D> axes;
    Body body;
    Settings settings;
    /// The head's third coordinate, on a plane.
    float level = 0;
};

template <int D>
using ChainIn = Trail<D, steer::SpringChain<D>, steer::ChainSettings<D>>;
template <int D>
using TailIn = Trail<D, AnchorTail<D>, steer::TailSettings>;
using ChainRecord = Record<Kind::chain, InSpace<ChainIn>>;
using TailRecord = Record<Kind::tail, InSpace<TailIn>>;

template <template <int> class T>
auto trail_maker(ploy_axes axes, std::uint32_t count, const char* argument) {
    return [=] {
        if (count == 0 || count > 100'000) refuse_argument(PLOY_ERROR_INVALID, argument, "must be from 1 to 100,000");
        return make_in_space<T>(axes, count);
    };
}

/// Calls `move` with a Trail, its head and the way that it faces, and if that works, keeps the head's level.
auto head_mover(ploy_vec3 head, ploy_vec3 forward, auto move) {
    return [=](auto& own) {
        const float level = bounded(own.axes.height(head), "head");
        accept(move(own, own.axes.in(head, "head"), own.axes.in(forward, "forward")));
        own.level = level;
    };
}

constexpr auto place_trail = [](auto& own, auto head, auto forward) {
    return own.body.place(head, forward, own.settings);
};

auto trail_updater(float dt) {
    return [=](auto& own, auto head, auto forward) { return own.body.update(head, forward, own.settings, dt); };
}

auto joint_reader(ploy_vec3* joints, std::uint32_t capacity, const char* argument, std::uint32_t* count) {
    return [=](const auto& own) {
        const auto room = elements(joints, capacity, argument);
        std::uint32_t& total = required(count, "count");
        total = write_what_fits(own.body.joints(), room, [&](auto joint) { return own.axes.out(joint, own.level); });
    };
}

// From the C settings to the steering layer's, or back. The caller converts the members whose types differ.

template <class To>
To chain_settings_as(const auto& from) {
    return {.tight_length = amount(from.tight_length, "tight_length"),
            .loose_length = amount(from.loose_length, "loose_length"),
            .stiffness = amount(from.stiffness, "stiffness"),
            .damping = amount(from.damping, "damping"),
            .bend_limit = amount(from.bend_limit, "bend_limit")};
}

template <class To>
To tail_settings_as(const auto& from, decltype(To::max_distance) max_distance) {
    return {.mode = static_cast<decltype(To::mode)>(from.mode),
            .spacing = amount(from.spacing, "spacing"),
            .straighten = amount(from.straighten, "straighten"),
            .max_distance = max_distance,
            .pull = amount(from.pull, "pull"),
            .mass = amount(from.mass, "mass"),
            .drag = amount(from.drag, "drag"),
            .ease = amount(from.ease, "ease")};
}

}  // namespace

ploy_result ploy_chain_create(ploy_context* context, ploy_axes axes, uint32_t links, ploy_chain* created) {
    return create_record<ChainRecord>(context, __func__, created, trail_maker<ChainIn>(axes, links, "links"));
}

ploy_result ploy_chain_destroy(ploy_context* context, ploy_chain chain) {
    return destroy_record<ChainRecord>(context, __func__, chain);
}

ploy_result ploy_chain_get_settings(ploy_context* context, ploy_chain chain, ploy_chain_settings* settings) {
    return with_either<ChainRecord>(context, __func__, chain, [&](const auto& own) {
        fill(settings, "settings", chain_settings_as<ploy_chain_settings>(own.settings));
        settings->gravity = own.axes.out(own.settings.gravity);
    });
}

ploy_result ploy_chain_set_settings(ploy_context* context, ploy_chain chain, const ploy_chain_settings* settings) {
    return with_either<ChainRecord>(context, __func__, chain, [&](auto& own) {
        auto wanted = chain_settings_as<decltype(own.settings)>(sized(settings, "settings"));
        wanted.gravity = own.axes.in(settings->gravity, "gravity");
        own.settings = wanted;
    });
}

ploy_result ploy_chain_place(ploy_context* context, ploy_chain chain, ploy_vec3 head, ploy_vec3 forward) {
    return with_either<ChainRecord>(context, __func__, chain, head_mover(head, forward, place_trail));
}

ploy_result ploy_chain_update(ploy_context* context, ploy_chain chain, ploy_vec3 head, ploy_vec3 forward, float dt) {
    return with_either<ChainRecord>(context, __func__, chain, head_mover(head, forward, trail_updater(dt)));
}

ploy_result ploy_chain_teleport(ploy_context* context, ploy_chain chain, ploy_vec3 head) {
    const auto teleport = [](auto& own, auto at, auto /*forward*/) { return own.body.teleport(at); };
    return with_either<ChainRecord>(context, __func__, chain, head_mover(head, {}, teleport));
}

ploy_result ploy_chain_get_joints(ploy_context* context, ploy_chain chain, ploy_vec3* joints, uint32_t capacity,
                                  uint32_t* count) {
    return with_either<ChainRecord>(context, __func__, chain, joint_reader(joints, capacity, "joints", count));
}

ploy_result ploy_tail_create(ploy_context* context, ploy_axes axes, uint32_t pieces, ploy_tail* created) {
    return create_record<TailRecord>(context, __func__, created, trail_maker<TailIn>(axes, pieces, "pieces"));
}

ploy_result ploy_tail_destroy(ploy_context* context, ploy_tail tail) {
    return destroy_record<TailRecord>(context, __func__, tail);
}

ploy_result ploy_tail_get_settings(ploy_context* context, ploy_tail tail, ploy_tail_settings* settings) {
    return with_either<TailRecord>(context, __func__, tail, [&](const auto& own) {
        const float reach = own.settings.max_distance.value_or(PLOY_UNLIMITED);
        fill(settings, "settings", tail_settings_as<ploy_tail_settings>(own.settings, reach));
    });
}

ploy_result ploy_tail_set_settings(ploy_context* context, ploy_tail tail, const ploy_tail_settings* settings) {
    return with_either<TailRecord>(context, __func__, tail, [&](auto& own) {
        check_constant(sized(settings, "settings").mode, PLOY_TAIL_LIGHT, "mode");
        const float reach = upper_limit(settings->max_distance, "max_distance");
        own.settings = tail_settings_as<steer::TailSettings>(*settings, reach);
        if (reach >= PLOY_UNLIMITED) own.settings.max_distance.reset();
    });
}

ploy_result ploy_tail_place(ploy_context* context, ploy_tail tail, ploy_vec3 head, ploy_vec3 forward) {
    return with_either<TailRecord>(context, __func__, tail, head_mover(head, forward, place_trail));
}

ploy_result ploy_tail_update(ploy_context* context, ploy_tail tail, ploy_vec3 head, ploy_vec3 forward, float dt) {
    return with_either<TailRecord>(context, __func__, tail, head_mover(head, forward, trail_updater(dt)));
}

ploy_result ploy_tail_get_positions(ploy_context* context, ploy_tail tail, ploy_vec3* positions, uint32_t capacity,
                                    uint32_t* count) {
    return with_either<TailRecord>(context, __func__, tail, joint_reader(positions, capacity, "positions", count));
}
