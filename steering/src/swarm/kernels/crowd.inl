// ORCA, after van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance".
//
// The paper's half-planes cannot all be met in a packed crowd. So walls and contact come first, as half-planes that
// can always be met, and the paper's follow, nearest neighbour first.

/// Seconds in which agents who are too close aim to part. One step would make them jump at high tick rates.
constexpr float parting_time = 0.25F;

struct BodyLanes {
    Vectors<2> position;
    Vectors<2> velocity;
    Floats radius;
    Floats priority;
    Vectors<2> intent;  ///< Picks the side on which to pass.
    PerLane<std::uint32_t> points;
};

inline BodyLanes load_bodies(const CrowdBody* bodies, const PerLane<std::uint32_t>& points) {
    PerLane<const float*> motions;
    PerLane<const float*> shapes;
    for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
        motions[lane] = bodies[points[lane]].motion.data();
        shapes[lane] = bodies[points[lane]].shape.data();
    }
    const std::array<Floats, 4> motion = transpose(motions);
    const std::array<Floats, 4> shape = transpose(shapes);
    return {{{motion[0], motion[1]}}, {{motion[2], motion[3]}}, shape[0], shape[1], {{shape[2], shape[3]}}, points};
}

/// What one neighbour of each lane asks of it.
struct Encounter {
    HalfPlanes contact;    ///< Do not touch during this step.
    HalfPlanes avoidance;  ///< Stay clear until the horizon.
    Mask urgent;           ///< The neighbour overlaps, or will not give way.
};

/// The relative velocities that do not collide within the horizon, cut down to the half-plane nearest `closing`.
inline HalfPlanes outside_obstacle(const Vectors<2>& toward, Floats distance, Floats clearance,
                                   const Vectors<2>& closing, const CrowdJob& job) {
    // The obstacle is a cone whose tip is rounded off by the disc of velocities that touch just at the horizon.
    const Floats per_horizon = splat(1 / job.horizon);
    const Floats sine = min(clearance / distance, splat(1.0F));
    const Vectors<2> from_disc = closing - toward * (distance * per_horizon);
    const Vectors<2> disc_normal = from_disc * (splat(1.0F) / length(from_disc));
    const Mask nearest_disc = dot(disc_normal, toward) < -sine;

    const Vectors<2> left = turned_left(toward);
    const Floats cosine = sqrt(splat(1.0F) - sine * sine);
    const Vectors<2> side_normal = left * select(Floats{} < dot(left, from_disc), cosine, -cosine) - toward * sine;

    const Mask too_close = distance < clearance;
    const Floats disc_least = (dot(disc_normal, toward) * distance + clearance) * per_horizon;
    return {select(too_close, Vectors<2>{} - toward, select(nearest_disc, disc_normal, side_normal)),
            select(too_close, (clearance - distance) * splat(1 / std::max(job.dt, parting_time)),
                   only(nearest_disc, disc_least))};
}

inline Encounter meet(const CrowdJob& job, const BodyLanes& own, const BodyLanes& other, Mask present) {
    const Floats radii = own.radius + other.radius;
    Vectors<2> offset = other.position - own.position;
    const Floats hair = radii * splat(1e-5F);
    if (const Mask same_point = present & (dot(offset, offset) < hair * hair); any(same_point)) {
        offset = select(same_point, (parting_offsets<2>(other.points) - parting_offsets<2>(own.points)) * hair, offset);
    }
    const Floats distance = length(offset);
    const Vectors<2> toward = offset * (splat(1.0F) / distance);
    const Mask outranked = present & (own.priority < other.priority);

    // The pair divide the gap between them. The one behind gets more of it, so that a queue can move.
    const Floats gap_speed = max(distance - radii, Floats{}) * splat(1 / job.dt);
    const Floats drift = dot(own.velocity + other.velocity, toward);
    const Floats allowed = clamp((gap_speed + drift) * splat(0.5F), Floats{}, gap_speed);
    const HalfPlanes contact{Vectors<2>{} - toward, -allowed};

    const Vectors<2> closing = own.velocity - other.velocity;
    const HalfPlanes clear =
        outside_obstacle(toward, distance, radii * splat(comfort_factor), own.intent - other.intent, job);
    const Floats change = clear.least - dot(clear.normal, closing);
    const Floats share = select(outranked, splat(1.0F), splat(0.5F));
    const HalfPlanes avoidance{clear.normal, dot(clear.normal, own.velocity) + change * share};
    return {only(present, contact), only(present, avoidance),
            outranked | (present & (distance < radii * splat(0.99F)))};
}

/// The walls near each lane. `least` is negative for the speed at which one may be neared, positive inside it.
struct WallLanes {
    std::array<HalfPlanes, NearWalls::most> planes;
    std::uint32_t count;
};

/// Returns the top speeds, lowered where there are more walls than can be heeded.
inline Floats find_walls(const CrowdJob& job, std::uint32_t first, std::uint32_t size, WallLanes& walls) {
    walls.count = 0;
    PerLane<float> speeds;
    std::copy_n(job.max_speeds + first, lane_count, speeds.begin());
    if (job.walls == nullptr) return load(speeds.data());
    for (std::uint32_t lane = 0; lane < size; ++lane) {
        const CrowdBody& body = job.bodies[first + lane];
        NearWalls near;
        find_near_walls(*job.walls, {body.motion[0], body.motion[1]}, body.shape[0], speeds[lane] * job.wall_horizon,
                        near);
        speeds[lane] = std::min(speeds[lane], near.free_distance / job.dt);
        const Mask here = load(lane_numbers.data()) == splat(static_cast<std::int32_t>(lane));
        for (; walls.count < near.count; ++walls.count) walls.planes[walls.count] = {{}, splat(no_limit)};
        for (std::uint32_t i = 0; i < near.count; ++i) {
            const NearWall& wall = near.walls[i];
            HalfPlanes& planes = walls.planes[i];
            planes.normal = select(here, {{splat(wall.normal.x), splat(wall.normal.y)}}, planes.normal);
            planes.least = select(here, splat(-wall.gap / (wall.gap < 0 ? job.dt : job.wall_horizon)), planes.least);
        }
    }
    return load(speeds.data());
}

struct Surroundings {
    WallLanes walls;
    std::array<Encounter, CrowdRules::most_neighbours> encounters;
    std::uint32_t encounter_count;
};

/// Agents bear right a little when someone is in their way, and sharply once they have all but stopped.
/// This breaks stand-offs between mirror images, and turns jams into roundabouts.
inline Vectors<2> bear_right(const Vectors<2>& wish, const Vectors<2>& velocity,
                             std::span<const Encounter> encounters) {
    constexpr float least_tangent = 0.1F;
    constexpr float stuck_tangent = 10;
    constexpr float stuck_below = 0.25F;  // Of the wished speed.
    Floats hindrance{};
    for (const Encounter& each : encounters) {
        hindrance = max(hindrance, each.avoidance.least - dot(each.avoidance.normal, wish));
    }
    const Floats one = splat(1.0F);
    const Floats per_speed = one / length(wish);
    const Floats stuck = max(one - length(velocity) * per_speed * splat(1 / stuck_below), Floats{});
    const Floats tangent =
        min(hindrance * per_speed, one) * (splat(least_tangent) + splat(stuck_tangent) * stuck * stuck);
    return (wish - turned_left(wish) * tangent) * (one / sqrt(one + tangent * tangent));
}

inline Vectors<2> choose_velocity(const Vectors<2>& preferred, const Vectors<2>& current, Floats max_speed,
                                  const Surroundings& around) {
    const auto walls = std::span(around.walls.planes).first(around.walls.count);
    const auto encounters = std::span(around.encounters).first(around.encounter_count);
    VelocityProgram program;
    program.start(bear_right(at_most(preferred, max_speed), current, encounters), max_speed);

    for (const HalfPlanes& wall : walls) program.require({wall.normal, min(wall.least, Floats{})});
    for (const Encounter& each : encounters) program.require(each.contact);
    for (const HalfPlanes& wall : walls) program.urge(only(Floats{} < wall.least, wall));
    for (const Encounter& each : encounters) program.urge(only(each.urgent, each.avoidance));
    for (const Encounter& each : encounters) {
        program.request({each.avoidance.normal, select(each.urgent, splat(no_limit), each.avoidance.least)});
    }
    return program.best();
}

inline void crowd_batches(const CrowdJob& job, std::size_t begin, std::size_t end) {
    Sweep<2> sweep(*job.order, job.positions);
    Nearest nearest;
    Surroundings around;
    for (std::size_t batch = begin; batch < end; ++batch) {
        sweep.start(batch);
        const std::uint32_t first = sweep.first();
        PerLane<std::uint32_t> points;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) points[lane] = first + std::min(lane, sweep.size() - 1);
        const BodyLanes own = load_bodies(job.bodies, points);

        nearest.find(job, sweep, own.position, own.radius, own.priority);
        std::uint32_t slot = 0;
        for (; slot < job.max_neighbours && any(nearest.filled(slot)); ++slot) {
            around.encounters[slot] =
                meet(job, own, load_bodies(job.bodies, nearest.points(slot)), nearest.filled(slot));
        }
        around.encounter_count = slot;
        const Floats max_speed = find_walls(job, first, sweep.size(), around.walls);

        const Unpacked<2> chosen(choose_velocity(load<2>(job.preferred, first), own.velocity, max_speed, around));
        const std::uint32_t* indices = job.order->indices().data() + first;
        for (std::uint32_t lane = 0; lane < sweep.size(); ++lane) chosen.copy(lane, job.velocities[indices[lane]]);
    }
}
