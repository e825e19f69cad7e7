// An incremental linear program in each lane: the velocity nearest a wish, within a top speed and some half-planes.

/// The velocities v with dot(normal, v) >= least. The normal has length 1.
struct HalfPlanes {
    Vectors<2> normal;
    Floats least;
};

/// As `least`, allows every velocity.
constexpr float no_limit = -1e20F;

inline HalfPlanes only(Mask chosen, const HalfPlanes& planes) {
    return {planes.normal, select(chosen, planes.least, splat(no_limit))};
}

inline Vectors<2> at_most(const Vectors<2>& velocity, Floats speed) {
    return velocity * min(speed / length(velocity), splat(1.0F));
}

class VelocityProgram {
public:
    void start(const Vectors<2>& wish, Floats max_speed) {
        wish_ = wish;
        max_speed_ = max_speed;
        tolerance_ = max_speed * splat(1e-5F);
        best_ = at_most(wish, max_speed);
        count_ = 0;
    }

    /// For half-planes that allow standing still, which therefore can all be met. Add these first.
    void require(HalfPlanes planes) {
        if (!binds(planes)) return;
        // Or an agent under steady pressure would creep through at the speed of the tolerance.
        planes.least = planes.least + tolerance_;
        best_ = select(move_onto(planes), Vectors<2>{}, best_);
        planes_[count_++] = planes;
    }

    /// A half-plane that conflicts with the earlier ones is eased, half-way at a time.
    void urge(HalfPlanes planes) {
        if (!binds(planes)) return;
        planes.least = min(planes.least, max_speed_ * splat(0.95F));
        for (int attempt = 0; attempt < 3; ++attempt) {
            const Mask unmet = move_onto(planes);
            if (!any(unmet)) break;
            planes.least = select(unmet, (planes.least + dot(planes.normal, best_)) * splat(0.5F), planes.least);
        }
        request(planes);
    }

    /// A half-plane that conflicts with the earlier ones is dropped.
    void request(HalfPlanes planes) {
        if (!binds(planes)) return;
        planes.least = select(move_onto(planes), splat(no_limit), planes.least);
        planes_[count_++] = planes;
    }

    [[nodiscard]] const Vectors<2>& best() const { return best_; }

private:
    [[nodiscard]] bool binds(const HalfPlanes& planes) const { return any(-max_speed_ < planes.least); }

    /// Where the best velocity so far is outside the half-plane, the new best is on its edge, if there is one at all.
    /// Returns the lanes where there is none.
    Mask move_onto(const HalfPlanes& planes) {
        const Mask outside = dot(planes.normal, best_) + tolerance_ < planes.least;
        if (!any(outside)) return outside;
        const Floats least = only(outside, planes.least);
        const Vectors<2> along = turned_left(planes.normal);
        const Vectors<2> middle = planes.normal * least;
        const Floats half_chord_squared = max_speed_ * max_speed_ - least * least;
        Floats high = sqrt(max(half_chord_squared, Floats{}));
        Floats low = -high;
        for (std::uint32_t i = 0; i < count_; ++i) {
            const HalfPlanes& earlier = planes_[i];
            const Floats slope = dot(earlier.normal, along);
            const Floats shortfall = earlier.least - tolerance_ - dot(earlier.normal, middle);
            // A parallel edge is taken to cross very far away, on whichever side gives the right answer.
            const Floats crossing = shortfall / max(abs(slope), splat(1e-9F));
            const Mask from_above = slope < Floats{};
            low = max(low, select(from_above, splat(no_limit), crossing));
            high = min(high, -select(from_above, crossing, splat(no_limit)));
        }
        const Mask unmet = outside & ((high < low) | (half_chord_squared < Floats{}));
        best_ = select(but_not(outside, unmet), middle + along * clamp(dot(wish_, along), low, high), best_);
        return unmet;
    }

    /// Each wall and each neighbour gives at most two, but a neighbour may be urgent in only some lanes.
    std::array<HalfPlanes, 2 * NearWalls::most + 3 * CrowdRules::most_neighbours> planes_;
    Vectors<2> wish_;
    Vectors<2> best_;
    Floats max_speed_;
    Floats tolerance_;
    std::uint32_t count_;
};
