#include <algorithm>
#include <cmath>
#include <map>

#include "ploy/core/text.hpp"
#include "state.hpp"

// Putting agents and things into a world, and taking them out.
namespace ploy::sim::detail {
namespace {

using steering::Random;

constexpr std::size_t most_agents = 250'000;
/// The turn between one seed of a sunflower and the next, which packs a disc evenly.
constexpr double golden_turn = 0.3819660112501051;
constexpr int tries_for_room = 64;

Error mistake_at(const Path& path, std::string message) {
    return Error(Diagnostic{.message = std::move(message), .path = path});
}

/// Whether a point is within a closed outline, by the number of its sides that lie to the right.
bool encloses(const body::Outline& outline, Vec point) {
    bool inside = false;
    Vec from = outline.points.back();
    for (const Vec to : outline.points) {
        const bool crosses = (from.y > point.y) != (to.y > point.y);
        if (crosses && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)) inside = !inside;
        from = to;
    }
    return inside;
}

bool buried(const body::Scenery& scenery, Vec point) {
    return std::ranges::any_of(
        scenery.outlines, [&](const body::Outline& outline) { return outline.closed && encloses(outline, point); });
}

/// Places for a group: spread evenly but not in rows, clear of obstacles, and on the centre's side of any wall.
class Scatter {
public:
    Scatter(WorldState& state, Vec centre, float spread, int count, float radius)
        : content_(*state.content),
          scenery_(*state.scenery),
          random_(content_.seed, state.streams++),
          centre_(centre),
          spread_(spread),
          count_(static_cast<float>(count)),
          radius_(radius),
          turn_(random_.uniform()) {}

    Vec next() {
        const float index = placed_++;
        if (spread_ <= 0) return centre_;
        Vec point = anywhere(spread_);
        if (content_.dimensions == 2 && count_ > 1) {
            const double turns = turn_ + golden_turn * index;
            const Vec way = steering::from_heading<3>(2 * steering::pi * static_cast<float>(turns - std::floor(turns)));
            const float jitter = 0.2F * spread_ / std::sqrt(count_);
            point = anywhere(jitter) + way * ((spread_ - jitter) * std::sqrt((index + 0.5F) / count_));
        }
        for (int i = 0; i < tries_for_room && !has_room(point); ++i) point = anywhere(spread_);
        return has_room(point) ? point : centre_;
    }

    Vec direction() { return content_.dimensions == 2 ? Vec(random_.direction<2>(), 0) : random_.direction<3>(); }

private:
    Vec anywhere(float within) {
        return centre_ + (content_.dimensions == 2 ? Vec(random_.in_ball<2>(), 0) : random_.in_ball<3>()) * within;
    }

    [[nodiscard]] bool has_room(Vec point) const {
        const auto in_the_way = [&](const body::Obstacle& obstacle) {
            return steering::clearance(obstacle, point).distance < radius_;
        };
        if (std::ranges::any_of(scenery_.obstacles, in_the_way) || buried(scenery_, point)) return false;
        return std::ranges::none_of(scenery_.outlines, [&](const body::Outline& outline) {
            const bool room = outline.points.size() > 2 && outline.points.front() == outline.points.back();
            return room && encloses(outline, centre_) != encloses(outline, point);
        });
    }

    const Content& content_;
    const body::Scenery& scenery_;
    Random random_;
    Vec centre_;
    float spread_;
    float count_;
    float radius_;
    float turn_;
    float placed_ = 0;
};

std::size_t team_index(WorldState& state, const std::string& name) {
    const auto found = std::ranges::find(state.teams, name, &Team::name);
    const auto index = static_cast<std::size_t>(found - state.teams.begin());
    if (found == state.teams.end()) state.teams.push_back({name});
    return index;
}

/// The motion that every agent of a spawn starts from.
Result<body::Kinematics> starting_motion(const WorldState& state, const model::Spawn& spawn, const Path& path) {
    const auto position = to_position(state, spawn.position.value_or(model::Coordinates{0, 0}), path / "position");
    if (!position) return position.error();
    const auto velocity = to_position(state, spawn.velocity.value_or(model::Coordinates{0, 0}), path / "velocity");
    if (!velocity) return velocity.error();
    if (buried(*state.scenery, *position)) {
        return mistake_at(path / "position",
                          text::quote(spawn.name) + " would start inside a solid obstacle; move it out");
    }
    if (!std::isfinite(spawn.heading.value_or(0)))
        return mistake_at(path / "heading", "`heading` must be a finite number");
    const Vec forward =
        spawn.heading ? steering::from_heading<3>(steering::radians(static_cast<float>(std::fmod(*spawn.heading, 360))))
                      : steering::direction(*velocity, Vec(1, 0, 0));
    return body::Kinematics{*position, *velocity, forward};
}

Result<> check_group(const WorldState& state, const model::Spawn& spawn, const Path& path) {
    if (spawn.name.empty()) return mistake_at(path, "a spawn needs a name");
    if (spawn.team && spawn.team->empty()) return mistake_at(path / "team", "a team needs a name; or leave `team` out");
    const int count = spawn.count.value_or(1);
    if (count < 0 || state.characters.size() + static_cast<std::size_t>(count) > most_agents) {
        return mistake_at(path / "count", "`count` cannot be negative, and a world holds at most " +
                                              std::to_string(most_agents) + " agents");
    }
    if (const double spread = spawn.spread.value_or(0); !(spread >= 0 && spread <= body::largest)) {
        return mistake_at(path / "spread", "`spread` must be from 0 to " + text::number(body::largest));
    }
    return {};
}

}  // namespace

Result<Vec> to_position(const WorldState& state, const model::Coordinates& coordinates, const Path& path) {
    const auto sound = [](double value) { return std::abs(value) <= body::largest; };
    if (coordinates.size() < 2 || coordinates.size() > 3 || !std::ranges::all_of(coordinates, sound)) {
        return mistake_at(path, "expected two or three numbers, each within " + text::number(body::largest) + " of 0");
    }
    const bool deep = coordinates.size() == 3 && state.content->dimensions == 3;
    return Vec(coordinates[0], coordinates[1], deep ? coordinates[2] : 0);
}

Result<Handle> add_spawn(WorldState& state, const model::Spawn& spawn, const Path& path) {
    if (const auto sound = check_group(state, spawn, path); !sound) return sound.error();
    const auto species = state.content->species_cache->species(spawn.agent.value_or(""));
    if (!species) return placed(species.error(), path / "agent");
    const auto motion = starting_motion(state, spawn, path);
    if (!motion) return motion.error();
    const auto route = spawn.route ? state.scenery->route(*spawn.route) : std::shared_ptr<const body::PatrolRoute>();
    if (!route) return placed(route.error(), path / "route");
    body::Actor sample(*species, {});
    for (const model::Assignment& assignment : spawn.set) {
        if (const auto set = sample.mind().set(assignment); !set)
            return placed(set.error(), path / "set" / assignment.fact);
    }
    sample.read_stats();

    const int count = spawn.count.value_or(1);
    if (count == 0) return Handle();
    const float radius = sample.physique().body.radius;
    const float roomy = count > 1 ? 2 * radius * std::sqrt(static_cast<float>(count)) : 0;
    Scatter scatter(state, motion->position, static_cast<float>(spawn.spread.value_or(roomy)), count, radius);
    const std::size_t team = team_index(state, spawn.team.value_or(spawn.name));
    const body::Tag group(spawn.name);
    const std::size_t first = state.characters.size();
    if (first + static_cast<std::size_t>(count) > 2 * state.characters.capacity())
        state.characters.reserve(first + static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        body::Presence presence{
            state.handles.add({Location::List::agents, static_cast<std::uint32_t>(state.characters.size())}),
            *motion,
            body::Tag(state.teams[team].name),
            {group, body::Tag(species->blueprint().domain().agent().name)}};
        presence.body.position = scatter.next();
        if (count > 1 && !spawn.heading && !spawn.velocity) presence.body.forward = scatter.direction();
        state.characters.push_back({body::Actor(*species, presence, Random(state.content->seed, state.streams++)),
                                    count > 1 ? spawn.name + '#' + std::to_string(i + 1) : spawn.name,
                                    {},
                                    static_cast<std::uint32_t>(team)});
        Character& character = state.characters.back();
        for (const model::Assignment& assignment : spawn.set) character.actor.mind().set(assignment);
        character.actor.read_stats();
        character.actor.set_route(*route);
        character.actor.annotate(state.annotating);
        character.refresh_parts();
        state.any_parts = state.any_parts || !character.parts.empty();
        ++state.teams[team].living;
        enter_as_thing(state, character);
        if (state.tick > 0) state.report(Incident::Kind::spawn, character);
    }
    return state.characters[first].handle();
}

Result<> add_due_spawns(WorldState& state) {
    const Content& content = *state.content;
    Result<> result;
    for (; state.next_spawn < content.spawn_order.size(); ++state.next_spawn) {
        const std::size_t index = content.spawn_order[state.next_spawn];
        if (content.scene.spawns[index].tick.value_or(0) > state.tick) break;
        const auto added = add_spawn(state, content.scene.spawns[index], content.path / "spawns" / index);
        if (result) result = added.error();
    }
    return result;
}

void add_items(WorldState& state, std::size_t first_heap) {
    const std::vector<body::Heap>& heaps = state.scenery->heaps;
    if (first_heap == heaps.size()) return;
    const auto label = [](const body::Heap& heap) -> const std::string& {
        return heap.name.empty() ? heap.tag : heap.name;
    };
    std::map<std::string_view, int> totals;
    std::map<std::string_view, int> numbers;
    for (std::size_t index = 0; index < heaps.size(); ++index) {
        totals[label(heaps[index])] += heaps[index].count;
        if (index < first_heap) numbers[label(heaps[index])] += heaps[index].count;
    }
    for (std::size_t index = first_heap; index < heaps.size(); ++index) {
        const body::Heap& heap = heaps[index];
        Scatter scatter(state, heap.position, heap.spread, heap.count, heap.radius);
        for (int i = 0; i < heap.count; ++i) {
            const body::Kinematics place{.position = scatter.next(), .radius = heap.radius};
            std::string name = label(heap);
            if (totals[name] > 1) name += '#' + std::to_string(++numbers[label(heap)]);
            state.items.push_back({{.body = place, .tags = {body::Tag(heap.tag)}}, index, std::move(name)});
            if (!heap.absent) show_item(state, state.items.size() - 1);
        }
    }
}

void show_item(WorldState& state, std::size_t index) {
    Item& item = state.items[index];
    item.back_at.reset();
    if (item.presence.handle.valid()) return;
    item.presence.handle = state.handles.add({Location::List::items, static_cast<std::uint32_t>(index)});
    state.scratch.surroundings.note_change(item.presence.handle);
    enter_as_thing(state, item);
}

void hide_item(WorldState& state, Item& item) {
    item.back_at.reset();
    const Handle handle = std::exchange(item.presence.handle, {});
    if (!handle.valid()) return;
    state.handles.remove(handle.index);
    state.scratch.surroundings.note_change(handle);
    if (state.things.contains(body::to_thing(handle))) state.things.remove(body::to_thing(handle));
}

void remove_characters(WorldState& state, body::FunctionRef<bool(const Character&)> leaves) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < state.characters.size(); ++i) {
        Character& character = state.characters[i];
        if (leaves(character)) {
            character.actor.mind().halt();
            if (!character.destruction_reported) --state.teams[character.team].living;
            state.report(Incident::Kind::leave, character);
            state.handles.remove(character.handle().index);
            state.scratch.surroundings.note_change(character.handle());
            if (const Thing thing = body::to_thing(character.handle()); state.things.contains(thing))
                state.things.remove(thing);
            continue;
        }
        if (kept != i) {
            state.handles[character.handle().index].index = static_cast<std::uint32_t>(kept);
            state.characters[kept] = std::move(character);
        }
        ++kept;
    }
    state.characters.erase(state.characters.begin() + static_cast<std::ptrdiff_t>(kept), state.characters.end());
}

}  // namespace ploy::sim::detail
