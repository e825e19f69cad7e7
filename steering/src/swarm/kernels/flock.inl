// Reynolds's three rules.

template <int D>
struct FlockSums {
    Vectors<D> away;
    Vectors<D> headings;
    Vectors<D> offsets;
    Ints aligned;
};

template <int D>
struct BoidLanes {
    Vectors<D> position;
    Vectors<D> heading;
    Floats close_squared;  ///< Within this a boid sees all round.
};

/// How one candidate looks from each lane.
struct Sighting {
    Floats distance_squared;
    Floats ahead_squared;  ///< Negative behind.
};

/// A batch's candidates. A boid is among its own, which is cheaper than testing for it and adds nothing to any rule.
struct Flockmates {
    std::array<Sighting, most_candidates> sightings;
    std::array<std::uint32_t, most_candidates> points;
    /// The lanes for which separation or alignment may need each one. For about three quarters there are none.
    std::array<std::int32_t, most_candidates + lane_count> needed;
    std::uint32_t count;
};

inline Mask in_zone(const RuleZone& zone, const Sighting& seen, Mask close) {
    const Mask in_view = splat(zone.cosine_squared) * seen.distance_squared < seen.ahead_squared;
    return (seen.distance_squared < splat(zone.radius_squared)) & (in_view | close);
}

// Three short loops rather than one: its long chain of dependent operations would leave the processor waiting.
template <int D>
inline void sight(const FlockJob<D>& job, const BoidLanes<D>& own, Flockmates& mates) {
    const Axes<D> positions = job.positions;
    const std::uint32_t count = mates.count;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vectors<D> offset = splat<D>(positions, mates.points[i]) - own.position;
        const Floats ahead = dot(offset, own.heading);
        mates.sightings[i].distance_squared = dot(offset, offset);
        mates.sightings[i].ahead_squared = ahead * abs(ahead);
    }
}

/// Also notes which candidates the other rules need.
template <int D>
inline void add_cohesion(const FlockJob<D>& job, const BoidLanes<D>& own, Flockmates& mates, FlockSums<D>& sums) {
    const Floats always_needed = max(own.close_squared, splat(job.separation.radius_squared));
    const Axes<D> positions = job.positions;
    const RuleZone cohesion = job.cohesion;
    const RuleZone alignment = job.alignment;
    const std::uint32_t count = mates.count;
    Vectors<D> offsets = sums.offsets;

    for (std::uint32_t i = 0; i < count; ++i) {
        const Vectors<D> offset = splat<D>(positions, mates.points[i]) - own.position;
        const Sighting& seen = mates.sightings[i];
        offsets = offsets + only(in_zone(cohesion, seen, seen.distance_squared < own.close_squared), offset);
        const Mask needed = (seen.distance_squared < always_needed) | in_zone(alignment, seen, Mask{});
        mates.needed[i] = static_cast<std::int32_t>(lane_bits(needed));
    }
    store(Ints{}, &mates.needed[count]);
    sums.offsets = offsets;
}

template <int D>
inline void add_separation_and_alignment(const FlockJob<D>& job, const BoidLanes<D>& own, const Flockmates& mates,
                                         FlockSums<D>& totals) {
    std::array<std::uint32_t, most_candidates> places;
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < mates.count; i += lane_count) {
        count += append_lanes(lane_bits(Ints{} < load(&mates.needed[i])), i, places.data() + count);
    }
    FlockSums<D> sums = totals;
    for (const std::uint32_t place : std::span(places).first(count)) {
        const Sighting& seen = mates.sightings[place];
        const std::uint32_t point = mates.points[place];
        const Mask close = seen.distance_squared < own.close_squared;
        const Floats inverse = splat(1.0F) / max(seen.distance_squared, splat(tiny_square));
        const Floats push = only(in_zone(job.separation, seen, close), inverse);
        sums.away = sums.away + (own.position - splat<D>(job.positions, point)) * push;
        const Mask aligns = in_zone(job.alignment, seen, close);
        sums.headings = sums.headings + only(aligns, splat<D>(job.headings, point));
        sums.aligned = count_if(aligns, sums.aligned);
    }
    totals = sums;
}

/// Zero where the sum is no longer than `noise`, so that rounding is never blown up to a full-strength push.
template <int D>
inline Vectors<D> with_weight(const Vectors<D>& sum, const RuleZone& zone, Floats noise) {
    const Floats size = length(sum);
    return only(max(noise, splat(2e-15F)) < size, sum * (splat(zone.weight) / size));
}

/// Sideways only, and in proportion to the error. At full strength, as in the other rules, it would chatter about
/// the right heading and act as friction, which makes a flock's speed depend on the tick rate.
template <int D>
inline Vectors<D> turn_to_align(const Vectors<D>& heading, const FlockSums<D>& sums, float weight) {
    const Floats one = splat(1.0F);
    const Vectors<D> sideways = sums.headings - heading * dot(sums.headings, heading);
    const Vectors<D> error = sideways * (one / max(to_floats(sums.aligned) - one, one));
    return only(splat(1e-10F) < dot(error, error), error * splat(weight));
}

/// Boids on one point have no direction to part in, so each takes its own. Sorting puts them side by side.
template <int D>
inline Vectors<D> parting(const FlockJob<D>& job, const Vectors<D>& position, std::uint32_t first, std::uint32_t size) {
    const Vectors<D> to_next = load<D>(job.positions, first + 1) - position;
    const auto indices = job.order->indices();
    const auto followed = static_cast<std::uint32_t>(std::min<std::size_t>(size, indices.size() - first - 1));
    const Mask shared = (dot(to_next, to_next) < splat(tiny_square)) & first_lanes(followed);
    if (!any(shared)) return {};
    PerLane<std::uint32_t> members{};
    std::copy_n(indices.begin() + first, size, members.begin());
    return only(shared, parting_offsets<D>(members));
}

template <int D>
inline void write_forces(const FlockJob<D>& job, const BoidLanes<D>& own, const FlockSums<D>& sums, std::uint32_t first,
                         std::uint32_t size) {
    const Floats reach = sqrt(splat(job.reach_squared));
    const Floats noise = splat(1e-5F);
    const Vectors<D> away = sums.away + parting(job, own.position, first, size);
    const Vectors<D> separation = with_weight(away, job.separation, noise / reach);
    const Vectors<D> alignment = turn_to_align(own.heading, sums, job.alignment.weight);
    const Vectors<D> cohesion = with_weight(sums.offsets, job.cohesion, noise * reach);

    const std::uint32_t* indices = job.order->indices().data() + first;
    const Unpacked<D> total(separation + alignment + cohesion);
    for (std::uint32_t lane = 0; lane < size; ++lane) total.copy(lane, job.accelerations[indices[lane]]);
    if (job.forces == nullptr) return;
    const Unpacked<D> separations(separation);
    const Unpacked<D> alignments(alignment);
    const Unpacked<D> cohesions(cohesion);
    for (std::uint32_t lane = 0; lane < size; ++lane) {
        FlockForces<D>& forces = job.forces[indices[lane]];
        separations.copy(lane, forces.separation);
        alignments.copy(lane, forces.alignment);
        cohesions.copy(lane, forces.cohesion);
    }
}

template <int D>
void flock_batches(const FlockJob<D>& job, std::size_t begin, std::size_t end) {
    Flockmates mates;
    Sweep<D> sweep(*job.order, job.positions);
    for (std::size_t batch = begin; batch < end; ++batch) {
        sweep.start(batch);
        const Vectors<D> heading = load<D>(job.headings, sweep.first());
        const Mask at_rest = dot(heading, heading) < splat(0.5F);
        const BoidLanes<D> own{
            load<D>(job.positions, sweep.first()), heading,
            select(at_rest, splat(job.reach_squared), splat(std::max(job.close_squared, tiny_square)))};
        FlockSums<D> sums{};
        while (!sweep.finished()) {
            mates.count = sweep.next(job.reach_squared, mates.points.data());
            sight(job, own, mates);
            add_cohesion(job, own, mates, sums);
            add_separation_and_alignment(job, own, mates, sums);
        }
        write_forces(job, own, sums, sweep.first(), sweep.size());
    }
}
