#include "axes.hpp"
#include "context.hpp"
#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/spring_chain.hpp"

using namespace ploy::capi;
namespace steer = ploy::steering;

namespace {

constexpr std::uint32_t most_links = 100'000;

template <int D>
struct ChainIn {
    ChainIn(Axes<D> space, std::size_t links) : axes(space), chain(steer::Vec<D>(0.0F), steer::axis<D>(0), links) {}

    Axes<D> axes;
    steer::SpringChain<D> chain;
    steer::ChainSettings<D> settings;
    /// The head's third coordinate, on a plane.
    float level = 0;
};

template <int D>
struct TailIn {
    TailIn(Axes<D> space, std::size_t count) : axes(space), pieces(count) {
        accept(steer::place_tail<D>(pieces, steer::Vec<D>(0.0F), steer::axis<D>(0), settings));
    }

    Axes<D> axes;
    std::vector<steer::TailPiece<D>> pieces;
    steer::TailSettings settings;
    float level = 0;
};

template <template <int> class T, Kind K>
struct TrailRecord : Object {
    static constexpr Kind kind = K;
    TrailRecord(ploy_axes axes, std::uint32_t count, const char* argument)
        : any(make_in_space<T>(axes, checked_length(count, argument))) {}

    static std::size_t checked_length(std::uint32_t count, const char* argument) {
        if (count == 0 || count > most_links)
            refuse_argument(PLOY_ERROR_INVALID, argument, "must be from 1 to 100,000");
        return count;
    }

    InSpace<T> any;
};

using ChainRecord = TrailRecord<ChainIn, Kind::chain>;
using TailRecord = TrailRecord<TailIn, Kind::tail>;

template <class Body>
ploy_result with_chain(ploy_context* context, const char* function, ploy_chain chain, const Body& body) {
    return guarded(context, function, [&] { std::visit(body, context->get<ChainRecord>(chain.id, "chain").any); });
}

template <class Body>
ploy_result with_tail(ploy_context* context, const char* function, ploy_tail tail, const Body& body) {
    return guarded(context, function, [&] { std::visit(body, context->get<TailRecord>(tail.id, "tail").any); });
}

/// Calls `move` with the head and the way that it faces, and if that works, keeps the head's level.
template <class Trail, class Move>
void move_head(Trail& own, ploy_vec3 head, ploy_vec3 forward, const Move& move) {
    const float level = bounded(own.axes.height(head), "head");
    move(own.axes.in(head, "head"), own.axes.in(forward, "forward"));
    own.level = level;
}

template <class Trail, class Items, class Position>
void write_trail(const Trail& own, const Items& items, Position position, std::span<ploy_vec3> room,
                 std::uint32_t* count) {
    required(count, "count") = count_of(items);
    for (std::size_t index = 0; index < items.size() && index < room.size(); ++index) {
        room[index] = own.axes.out(position(items[index]), own.level);
    }
}

}  // namespace

ploy_result ploy_chain_create(ploy_context* context, ploy_axes axes, uint32_t links, ploy_chain* created) {
    return guarded(context, __func__, [&] {
        ploy_chain& chain = required(created, "created");
        chain = {context->create<ChainRecord>(axes, links, "links").id};
    });
}

ploy_result ploy_chain_destroy(ploy_context* context, ploy_chain chain) {
    return destroy_plain<ChainRecord>(context, __func__, chain.id, "chain");
}

ploy_result ploy_chain_get_settings(ploy_context* context, ploy_chain chain, ploy_chain_settings* settings) {
    return with_chain(context, __func__, chain, [&](const auto& own) {
        sized(settings, "settings") = {.size = sizeof(ploy_chain_settings),
                                       .tight_length = own.settings.tight_length,
                                       .loose_length = own.settings.loose_length,
                                       .stiffness = own.settings.stiffness,
                                       .damping = own.settings.damping,
                                       .bend_limit = own.settings.bend_limit,
                                       .gravity = own.axes.out(own.settings.gravity)};
    });
}

ploy_result ploy_chain_set_settings(ploy_context* context, ploy_chain chain, const ploy_chain_settings* settings) {
    return with_chain(context, __func__, chain, [&](auto& own) {
        const ploy_chain_settings& given = sized(settings, "settings");
        own.settings = {.tight_length = amount(given.tight_length, "tight_length"),
                        .loose_length = amount(given.loose_length, "loose_length"),
                        .stiffness = amount(given.stiffness, "stiffness"),
                        .damping = amount(given.damping, "damping"),
                        .bend_limit = amount(given.bend_limit, "bend_limit"),
                        .gravity = own.axes.in(given.gravity, "gravity")};
    });
}

ploy_result ploy_chain_place(ploy_context* context, ploy_chain chain, ploy_vec3 head, ploy_vec3 forward) {
    return with_chain(context, __func__, chain, [&](auto& own) {
        move_head(own, head, forward, [&](auto at, auto facing) { accept(own.chain.place(at, facing, own.settings)); });
    });
}

ploy_result ploy_chain_update(ploy_context* context, ploy_chain chain, ploy_vec3 head, ploy_vec3 forward, float dt) {
    return with_chain(context, __func__, chain, [&](auto& own) {
        move_head(own, head, forward,
                  [&](auto at, auto facing) { accept(own.chain.update(at, facing, own.settings, dt)); });
    });
}

ploy_result ploy_chain_teleport(ploy_context* context, ploy_chain chain, ploy_vec3 head) {
    return with_chain(context, __func__, chain, [&](auto& own) {
        move_head(own, head, {}, [&](auto at, auto /*facing*/) { accept(own.chain.teleport(at)); });
    });
}

ploy_result ploy_chain_get_joints(ploy_context* context, ploy_chain chain, ploy_vec3* joints, uint32_t capacity,
                                  uint32_t* count) {
    return with_chain(context, __func__, chain, [&](const auto& own) {
        write_trail(own, own.chain.joints(), std::identity(), elements(joints, capacity, "joints"), count);
    });
}

ploy_result ploy_tail_create(ploy_context* context, ploy_axes axes, uint32_t pieces, ploy_tail* created) {
    return guarded(context, __func__, [&] {
        ploy_tail& tail = required(created, "created");
        tail = {context->create<TailRecord>(axes, pieces, "pieces").id};
    });
}

ploy_result ploy_tail_destroy(ploy_context* context, ploy_tail tail) {
    return destroy_plain<TailRecord>(context, __func__, tail.id, "tail");
}

ploy_result ploy_tail_get_settings(ploy_context* context, ploy_tail tail, ploy_tail_settings* settings) {
    return with_tail(context, __func__, tail, [&](const auto& own) {
        sized(settings, "settings") = {.size = sizeof(ploy_tail_settings),
                                       .mode = static_cast<ploy_tail_mode>(own.settings.mode),
                                       .spacing = own.settings.spacing,
                                       .straighten = own.settings.straighten,
                                       .max_distance = own.settings.max_distance.value_or(PLOY_UNLIMITED),
                                       .pull = own.settings.pull,
                                       .mass = own.settings.mass,
                                       .drag = own.settings.drag,
                                       .ease = own.settings.ease};
    });
}

ploy_result ploy_tail_set_settings(ploy_context* context, ploy_tail tail, const ploy_tail_settings* settings) {
    return with_tail(context, __func__, tail, [&](auto& own) {
        const ploy_tail_settings& given = sized(settings, "settings");
        check_constant(given.mode, PLOY_TAIL_LIGHT, "mode");
        const float reach = upper_limit(given.max_distance, "max_distance");
        own.settings = {.mode = static_cast<steer::TailMode>(given.mode),
                        .spacing = amount(given.spacing, "spacing"),
                        .straighten = amount(given.straighten, "straighten"),
                        .max_distance = reach < PLOY_UNLIMITED ? std::optional(reach) : std::nullopt,
                        .pull = amount(given.pull, "pull"),
                        .mass = amount(given.mass, "mass"),
                        .drag = amount(given.drag, "drag"),
                        .ease = amount(given.ease, "ease")};
    });
}

ploy_result ploy_tail_place(ploy_context* context, ploy_tail tail, ploy_vec3 head, ploy_vec3 forward) {
    return with_tail(context, __func__, tail, [&]<int D>(TailIn<D>& own) {
        move_head(own, head, forward,
                  [&](auto at, auto facing) { accept(steer::place_tail<D>(own.pieces, at, facing, own.settings)); });
    });
}

ploy_result ploy_tail_update(ploy_context* context, ploy_tail tail, ploy_vec3 head, ploy_vec3 forward, float dt) {
    return with_tail(context, __func__, tail, [&]<int D>(TailIn<D>& own) {
        move_head(own, head, forward, [&](auto at, auto facing) {
            accept(steer::update_tail<D>(own.pieces, at, facing, own.settings, dt));
        });
    });
}

ploy_result ploy_tail_get_positions(ploy_context* context, ploy_tail tail, ploy_vec3* positions, uint32_t capacity,
                                    uint32_t* count) {
    return with_tail(context, __func__, tail, [&](const auto& own) {
        const auto position = [](const auto& piece) { return piece.position; };
        write_trail(own, own.pieces, position, elements(positions, capacity, "positions"), count);
    });
}
