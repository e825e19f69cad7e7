// The nearest few neighbours of each lane, kept sorted by a network of minima and maxima.

/// Ranks are distances whose lowest bits are replaced by a place in the list of candidates, so one comparison
/// orders both.
class Nearest {
public:
    void find(const CrowdJob& job, Sweep<2>& sweep, const Vectors<2>& position, Floats radius, Floats priority) {
        wanted_ = job.max_neighbours;
        for (std::uint32_t slot = 0; slot < wanted_; ++slot) ranks_[slot] = splat(nobody);
        candidates_[0] = sweep.first();
        std::uint32_t kept = 1;
        while (true) {
            const std::uint32_t count = sweep.next(job.reach * job.reach, candidates_.data() + kept);
            rank(job, sweep, position, priority, kept, kept + count);
            if (sweep.finished()) return;
            // In a heap, any that overlap will do, and looking for the very nearest would take quadratic time.
            const Mask heaped = ranks_[wanted_ - 1] < radius + splat(job.largest_radius);
            if (!any(but_not(first_lanes(sweep.size()), heaped))) return;
            kept = keep_only_ranked();
        }
    }

    /// The lanes that have more than `slot` neighbours.
    [[nodiscard]] Mask filled(std::uint32_t slot) const { return ranks_[slot] < splat(nobody); }

    /// A lane with no neighbour in the slot gets some other agent.
    [[nodiscard]] PerLane<std::uint32_t> points(std::uint32_t slot) const {
        PerLane<std::int32_t> places;
        store(bits_of(ranks_[slot]) & splat(place_bits), places.data());
        PerLane<std::uint32_t> points;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) points[lane] = candidates_[places[lane]];
        return points;
    }

private:
    static constexpr std::uint32_t room = 1024;
    static_assert(room >= most_candidates + CrowdRules::most_neighbours * lane_count);
    static constexpr std::int32_t place_bits = room - 1;
    static constexpr float nobody = 0x1p100F;

    static Floats with_place(Floats distance, Ints place) {
        return from_bits((bits_of(distance) & splat(~place_bits)) | place);
    }

    // Neighbours rank by the distance to their edge, or a large one could be crowded out while touching.
    void rank(const CrowdJob& job, const Sweep<2>& sweep, const Vectors<2>& position, Floats priority,
              std::uint32_t begin, std::uint32_t end) {
        const Mask in_batch = first_lanes(sweep.size());
        std::array<Floats, most_candidates> ranks;
        std::uint32_t count = 0;
        for (std::uint32_t place = begin; place < end; ++place) {
            const std::uint32_t point = candidates_[place];
            const CrowdBody& body = job.bodies[point];
            const Vectors<2> offset = Vectors<2>{{splat(body.motion[0]), splat(body.motion[1])}} - position;
            const Floats distance = length(offset);
            const Mask itself = load(lane_numbers.data()) == splat(static_cast<std::int32_t>(point - sweep.first()));
            const Mask ignored = itself | (splat(body.shape[1]) < priority);
            const Mask heeded = but_not((distance < splat(job.reach)) & in_batch, ignored);
            const Floats to_edge = distance + splat(job.largest_radius - body.shape[0]);
            ranks[count] = select(heeded, with_place(to_edge, splat(static_cast<std::int32_t>(place))), splat(nobody));
            count += any(heeded) ? 1 : 0;
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            Floats carried = ranks[i];
            for (std::uint32_t slot = 0; slot < wanted_; ++slot) {
                const Floats held = ranks_[slot];
                ranks_[slot] = min(held, carried);
                carried = max(held, carried);
            }
        }
    }

    /// Makes room in a full list, and says how much of it is still in use.
    std::uint32_t keep_only_ranked() {
        std::array<PerLane<std::uint32_t>, CrowdRules::most_neighbours> ranked;
        for (std::uint32_t slot = 0; slot < wanted_; ++slot) ranked[slot] = points(slot);
        for (std::uint32_t slot = 0; slot < wanted_; ++slot) {
            std::ranges::copy(ranked[slot], candidates_.begin() + slot * lane_count);
            const Ints places = load(lane_numbers.data()) | splat(static_cast<std::int32_t>(slot * lane_count));
            ranks_[slot] = with_place(ranks_[slot], places);
        }
        return wanted_ * lane_count;
    }

    std::array<Floats, CrowdRules::most_neighbours> ranks_;
    std::array<std::uint32_t, room> candidates_;
    std::uint32_t wanted_;
};
