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

inline Mask in_zone(const RuleZone& zone, Floats distance_squared, Floats cosine_squared) {
    return (distance_squared < splat(zone.radius_squared)) & (splat(zone.cosine_squared) < cosine_squared);
}

// A boid is among its own candidates, which is cheaper than testing for it and adds nothing to any rule.
template <int D>
inline void add_flockmates(const FlockJob<D>& job, const BoidLanes<D>& own, const std::uint32_t* candidates,
                           std::uint32_t count, FlockSums<D>& totals) {
    FlockSums<D> sums = totals;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vectors<D> offset = splat<D>(job.positions, candidates[i]) - own.position;
        const Floats distance_squared = dot(offset, offset);
        const Floats inverse = splat(1.0F) / max(distance_squared, splat(tiny_square));
        const Floats ahead = dot(offset, own.heading);
        // More than any cosine where the neighbour is close.
        const Floats cosine_squared =
            ahead * abs(ahead) * inverse + only(distance_squared < own.close_squared, splat(4.0F));

        const Mask separates = in_zone(job.separation, distance_squared, cosine_squared);
        sums.away = sums.away - offset * only(separates, inverse);
        const Mask aligns = in_zone(job.alignment, distance_squared, cosine_squared);
        sums.headings = sums.headings + only(aligns, splat<D>(job.headings, candidates[i]));
        sums.aligned = count_if(aligns, sums.aligned);
        sums.offsets = sums.offsets + only(in_zone(job.cohesion, distance_squared, cosine_squared), offset);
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
    constexpr std::uint32_t room = 512;
    std::array<std::uint32_t, room> candidates;
    Sweep<D> sweep(*job.order, job.positions);
    for (std::size_t batch = begin; batch < end; ++batch) {
        sweep.start(batch);
        const Vectors<D> heading = load<D>(job.headings, sweep.first());
        const Mask at_rest = dot(heading, heading) < splat(0.5F);
        const BoidLanes<D> own{load<D>(job.positions, sweep.first()), heading,
                               select(at_rest, splat(job.reach_squared), splat(job.close_squared))};
        FlockSums<D> sums{};
        while (!sweep.finished()) {
            const std::uint32_t count = sweep.next(job.reach_squared, candidates.data(), room);
            add_flockmates(job, own, candidates.data(), count, sums);
        }
        write_forces(job, own, sums, sweep.first(), sweep.size());
    }
}
