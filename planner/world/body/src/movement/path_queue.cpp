#include "movement/path_queue.hpp"

#include <algorithm>
#include <tuple>

#include "movement/travel.hpp"
#include "ploy/body/detail/digest.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

using steering::PathStatus;
using steering::Work;

/// What a call to a game's own path finder is taken to cost.
constexpr Work game_path_work = 2'000;
/// A way round blockers from a game's path is a short one, or none.
constexpr Work most_detour_work = 50'000;

/// Fewer each get their very best way.
constexpr std::size_t least_sharers = 32;

/// As near as possible, with blockers, would be next to someone who may soon be gone.
steering::PathQuery query_of(const Journey& journey) {
    steering::PathQuery query = journey.detour->route.query;
    query.as_near_as_possible =
        query.as_near_as_possible && (journey.detour->blockers.empty() || journey.detour->hemmed_in);
    return query;
}

}  // namespace

void PathQueue::survey(const Surroundings& world) {
    if (dimensions_ != world.dimensions()) has_ways_ = false;
    dimensions_ = world.dimensions();
    if (std::ranges::equal(world.obstacles(), obstacles_->obstacles())) return;
    if (obstacles_.use_count() > 1) obstacles_ = std::make_shared<steering::ObstacleTree>();
    obstacles_->assign(world.obstacles());
    has_ways_ = false;
    Digest digest;
    for (const Obstacle& one : world.obstacles()) digest(one.from, one.to, one.radius, one.upright);
    obstacles_hash_ = world.obstacles().empty() ? 0 : digest.value();
}

const Ways& PathQueue::ways() {
    if (has_ways_) return *ways_;
    const std::scoped_lock lock(ways_mutex_);
    if (!has_ways_) ways_.emplace(obstacles_->obstacles(), dimensions_);
    has_ways_ = true;
    return *ways_;
}

void PathQueue::serve(const Surroundings& world, float dt) {
    std::ranges::sort(askers_, {}, [](const Actor* asker) {
        return std::tuple(-asker->physique().journey.detour->route.age, asker->physique().handle);
    });
    // No one search takes all of a tick, so that short ones get by.
    const Work most_each = std::max<Work>(work_per_tick / 2, 1);
    Work left = std::max<Work>(work_per_tick, 1);
    const Setting setting{world, dt, obstacles_.get()};
    shared_.clear();
    for (Actor* asker : askers_) {
        Physique& self = asker->physique();
        const Context context(*asker, setting);
        if (!shared_.join(context) && left > 0) {
            const PathFinder* paths = context.paths();
            left -= std::min(left, paths ? ask_game(context, *paths) : search(self, std::min(left, most_each)));
            if (askers_.size() >= least_sharers) shared_.add(self.journey);
        }
    }
    for (Actor* asker : askers_) {
        // A way that it can join may have been found since its turn.
        if (asker->physique().journey.detour->route.status == Route::Status::asked && !shared_.join({*asker, setting}))
            asker->physique().journey.detour.edit().route.age += dt;
    }
    askers_.clear();
    for (PausedSearch& paused : searches_) {
        if (std::exchange(paused.wanted, false)) continue;
        paused.asker = {};
        paused.obstacles.reset();
    }
}

void PathQueue::list_blockers(const Journey& journey) {
    blockers_.clear();
    if (journey.detour->hemmed_in) return;
    for (const Blocker& blocker : journey.detour->blockers) blockers_.push_back(as_obstacle(blocker));
}

PathQueue::PausedSearch& PathQueue::search_for(const Physique& self) {
    const steering::PathQuery query = query_of(self.journey);
    const Work spent = self.journey.detour->route.spent;
    list_blockers(self.journey);
    auto paused = std::ranges::find(searches_, self.handle, &PausedSearch::asker);
    if (paused != searches_.end() && paused->query == query && paused->spent == spent && paused->blockers == blockers_)
        return *paused;
    if (paused == searches_.end()) paused = std::ranges::find(searches_, Handle(), &PausedSearch::asker);
    if (paused == searches_.end()) paused = searches_.emplace(paused);
    paused->asker = self.handle;
    paused->query = query;
    paused->blockers = blockers_;
    paused->obstacles = obstacles_;
    paused->search.start(query, blockers_);
    paused->spent = paused->search.run(*obstacles_, spent);
    return *paused;
}

Work PathQueue::search(Physique& self, Work budget) {
    Route& route = self.journey.detour.edit().route;
    PausedSearch& paused = search_for(self);
    const Work spent = paused.search.run(*paused.obstacles, budget);
    route.spent = paused.spent += spent;
    const PathStatus status = paused.search.status();
    paused.wanted = status == PathStatus::searching;
    if (paused.wanted) return spent;
    paused.asker = {};
    if (status != PathStatus::no_path) {
        const std::span<const Vec> path = paused.search.path();
        route.corners.assign(path.begin() + (path.size() > 1 ? 1 : 0), path.end());
        route.become(status == PathStatus::found ? Route::Status::found : Route::Status::falls_short);
    } else if (paused.blockers.empty()) {
        route.become(Route::Status::no_path);
    } else {
        self.journey.detour.edit().hemmed_in = true;
        route.spent = 0;
    }
    return spent;
}

Work PathQueue::ask_game(const Context& context, const PathFinder& paths) {
    Route& route = context.self.journey.detour.edit().route;
    const steering::PathQuery& query = route.query;
    const auto ends_within = [&](float reach) {
        if (!std::ranges::all_of(route.corners, [](Vec corner) { return is_sound(corner); })) {
            context.note_fault("the path finder gave a corner that is not finite");
            return false;
        }
        for (Vec& corner : route.corners) corner = context.flat(corner);
        return !route.corners.empty() && steering::distance(route.corners.back(), query.to) <= reach;
    };
    const float reach = query.as_near_as_possible ? unbounded : query.within;
    Route::Status status = Route::Status::no_path;
    // A target against a wall is reached by standing as near as the body fits; one deep inside a rock is not.
    if (paths.find_path(query.from, query.to, query.radius, route.corners) &&
        ends_within(query.within + 1.5F * query.radius)) {
        status = Route::Status::found;
    } else if (reach > query.radius && paths.find_path_near(query.from, query.to, query.radius, reach, route.corners) &&
               ends_within(reach)) {
        status = Route::Status::falls_short;
    }
    route.become(status);
    return game_path_work + add_detour(context.self, paths);
}

Work PathQueue::add_detour(Physique& self, const PathFinder& paths) {
    Route& route = self.journey.detour.edit().route;
    list_blockers(self.journey);
    // The number of corners up to the end of the last leg that is blocked.
    std::size_t blocked = 0;
    for (std::size_t i = 0; i < route.corners.size(); ++i) {
        const Vec from = i == 0 ? route.query.from : route.corners[i - 1];
        if (!steering::is_clear<3>(blockers_, from, route.corners[i], route.query.radius)) blocked = i + 1;
    }
    if (blocked == 0) return 0;
    const auto covers = [&](const Obstacle& blocker) {
        return steering::clearance(blocker, route.corners[blocked - 1]).distance < route.query.radius;
    };
    while (blocked < route.corners.size() && std::ranges::any_of(blockers_, covers)) ++blocked;

    detour_.start({.from = route.query.from,
                   .to = route.corners[blocked - 1],
                   .radius = route.query.radius,
                   .planar = route.query.planar},
                  blockers_);
    const Work spent = detour_.run(*obstacles_, most_detour_work, [&paths, &route](Vec from, Vec to) {
        return paths.can_walk(from, to, route.query.radius);
    });
    self.journey.detour.edit().hemmed_in = detour_.status() != PathStatus::found;
    if (self.journey.detour->hemmed_in) return spent;
    route.corners.erase(route.corners.begin(), route.corners.begin() + static_cast<std::ptrdiff_t>(blocked));
    route.corners.insert(route.corners.begin(), detour_.path().begin() + 1, detour_.path().end());
    return spent;
}

}  // namespace ploy::body
