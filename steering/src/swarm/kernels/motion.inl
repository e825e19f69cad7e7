// Steering and moving bodies, with one in each lane. These follow the functions of motion.hpp and body.hpp.

/// On a plane, a spin has one axis.
template <int D>
using Spins = Vectors<D == 2 ? 1 : 3>;

/// The rows of one step of a kernel. Past the last, lanes repeat it.
template <class Row>
HWY_INLINE PerLane<Row*> rows_from(std::span<Row> rows, std::size_t first) {
    PerLane<Row*> lanes;
    for (std::size_t lane = 0; lane < lane_count; ++lane) lanes[lane] = &rows[std::min(first + lane, rows.size() - 1)];
    return lanes;
}

/// `offset` is in bytes.
template <class Row>
HWY_INLINE Columns load_fields(const PerLane<Row*>& rows, std::size_t offset) {
    PerLane<const float*> from;
    for (std::size_t lane = 0; lane < lane_count; ++lane)
        from[lane] = reinterpret_cast<const float*>(reinterpret_cast<const char*>(rows[lane]) + offset);
    return transpose(from);
}

template <class Row>
HWY_INLINE void store_fields(const Columns& columns, const PerLane<Row*>& rows, std::size_t offset) {
    PerLane<float*> to;
    for (std::size_t lane = 0; lane < lane_count; ++lane)
        to[lane] = reinterpret_cast<float*>(reinterpret_cast<char*>(rows[lane]) + offset);
    store(columns, to);
}

template <int D>
HWY_INLINE Vectors<D> vectors_in(const Columns& columns) {
    if constexpr (D == 1) return {{columns[2]}};
    if constexpr (D == 2) return {{columns[0], columns[1]}};
    if constexpr (D == 3) return {{columns[0], columns[1], columns[2]}};
}

template <int D>
HWY_INLINE Columns columns_of(const Vectors<D>& a, Floats last) {
    if constexpr (D == 1) return {Floats{}, Floats{}, a.axes[0], last};
    if constexpr (D == 2) return {a.axes[0], a.axes[1], Floats{}, last};
    if constexpr (D == 3) return {a.axes[0], a.axes[1], a.axes[2], last};
}

template <int D>
HWY_INLINE Floats size_of(const Vectors<D>& a) {
    if constexpr (D == 1) return abs(a.axes[0]);
    return sqrt(dot(a, a));
}

template <int D>
HWY_INLINE Vectors<D> truncated(const Vectors<D>& a, Floats size, Floats limit) {
    return a * select(limit < size, limit / size, splat(1.0F));
}

template <int D>
HWY_INLINE Vectors<D> truncated(const Vectors<D>& a, Floats limit) {
    return truncated(a, size_of(a), limit);
}

/// As `steering::direction`, where it is longer than `least`.
template <int D>
HWY_INLINE Vectors<D> direction_of(const Vectors<D>& a, Floats size, float least, const Vectors<D>& fallback) {
    return select(splat(least) < size, a * (splat(1.0F) / size), fallback);
}

HWY_INLINE Vectors<3> cross(const Vectors<3>& a, const Vectors<3>& b) {
    const auto& [ax, ay, az] = a.axes;
    const auto& [bx, by, bz] = b.axes;
    return {{ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx}};
}

HWY_INLINE Vectors<2> sweep_of(const Vectors<2>& a, const Vectors<1>& spin) { return turned_left(a) * spin.axes[0]; }
HWY_INLINE Vectors<3> sweep_of(const Vectors<3>& a, const Vectors<3>& spin) { return cross(spin, a); }

HWY_INLINE Vectors<1> turn_between(const Vectors<2>& from, const Vectors<2>& to) {
    return {{angle_of(dot(turned_left(from), to), dot(from, to))}};
}

HWY_INLINE Vectors<3> turn_between(const Vectors<3>& from, const Vectors<3>& to) {
    const Vectors<3> normal = cross(from, to);
    const Floats sine = size_of(normal);
    const Floats cosine = dot(from, to);
    Vectors<3> unit = direction_of(normal, sine, tiny, Vectors<3>{});
    // Opposite ones turn left.
    if (const Mask is_opposite = but_not(cosine < Floats{}, splat(tiny) < sine); any(is_opposite)) {
        const Vectors<3> left{{-from.axes[1], from.axes[0], Floats{}}};
        const Vectors<3> upright{{Floats{}, select(from.axes[2] < Floats{}, splat(-1.0F), splat(1.0F)), Floats{}}};
        unit = select(is_opposite, cross(from, direction_of(left, size_of(left), tiny, upright)), unit);
    }
    return unit * angle_of(sine, cosine);
}

HWY_INLINE Vectors<2> turned(const Vectors<2>& a, const Vectors<1>& spin, Floats dt) {
    const Vectors<2> heading = heading_at(spin.axes[0] * dt);
    return a * heading.axes[0] + turned_left(a) * heading.axes[1];
}

HWY_INLINE Vectors<3> turned(const Vectors<3>& a, const Vectors<3>& spin, Floats dt) {
    const Floats rate = size_of(spin);
    const Vectors<2> heading = heading_at(rate * dt);
    const Vectors<3> unit = spin * (splat(1.0F) / rate);
    const Vectors<3> along = unit * dot(unit, a);
    return along + (a - along) * heading.axes[0] + cross(unit, a) * heading.axes[1];
}

/// What every kernel here reads of its rows.
template <int D>
struct Movers {
    PerLane<Motion*> rows;
    PerLane<Body<3>*> bodies;
    Vectors<D> velocity;
    Vectors<D> forward;
    Floats max_speed;
    Floats max_acceleration;
    Floats max_turn_rate;
    Floats max_angular_acceleration;
};

template <int D>
HWY_INLINE Movers<D> load_movers(std::span<Motion> motions, std::size_t first) {
    Movers<D> movers;
    movers.rows = rows_from(motions, first);
    for (std::size_t lane = 0; lane < lane_count; ++lane) movers.bodies[lane] = movers.rows[lane]->body;
    movers.velocity = vectors_in<D>(load_fields(movers.bodies, offsetof(Body<3>, velocity)));
    movers.forward = vectors_in<D>(load_fields(movers.bodies, offsetof(Body<3>, forward)));
    const Columns limits = load_fields(movers.rows, offsetof(Motion, limits));
    movers.max_speed = max(limits[0], Floats{});
    movers.max_acceleration = max(limits[1], Floats{});
    movers.max_turn_rate = max(limits[2], Floats{});
    movers.max_angular_acceleration = max(limits[3], Floats{});
    return movers;
}

template <int D>
HWY_INLINE void ask_for(const Movers<D>& movers, const Vectors<D>& linear) {
    store_fields(columns_of(truncated(linear, movers.max_acceleration), splat(1.0F)), movers.rows,
                 offsetof(Motion, linear));
}

template <int D>
void wander_lanes(std::span<Motion> motions, std::span<const Stroll> strolls, float gain) {
    constexpr int axes = D == 2 ? 1 : 3;
    for (std::size_t first = 0; first < motions.size(); first += lane_count) {
        const Movers<D> self = load_movers<D>(motions, first);
        const Columns stroll = load_fields(rows_from(strolls, first), 0);
        const Vectors<D> course = direction_of(self.velocity, size_of(self.velocity), 1e-3F, self.forward);
        const Vectors<D> change = course * min(stroll[3], self.max_speed) - self.velocity;
        const Vectors<D> bend = sweep_of(self.velocity, vectors_in<axes>(stroll));
        ask_for(self, truncated(change * splat(gain), self.max_acceleration) + bend);
    }
}

template <int D>
void cruise_lanes(std::span<Motion> motions, std::span<const Cruise> cruises, float dt) {
    for (std::size_t first = 0; first < motions.size(); first += lane_count) {
        const Movers<D> self = load_movers<D>(motions, first);
        const PerLane<const Cruise*> rows = rows_from(cruises, first);
        const Vectors<D> push = vectors_in<D>(load_fields(rows, 0));
        const Columns rest = load_fields(rows, offsetof(Cruise, surge) - sizeof(float));
        const Floats now = size_of(self.velocity);
        const Vectors<D> course = direction_of(self.velocity, now, tiny, self.forward);
        const Floats next =
            now + (dot(push, course) - rest[1]) * splat(dt) + (rest[2] - now) * min(rest[3] * splat(dt), splat(1.0F));
        const Vectors<D> pushed = self.velocity + push * splat(dt);
        ask_for(self,
                (direction_of(pushed, size_of(pushed), tiny, course) * abs(next) - self.velocity) * splat(1 / dt));
    }
}

/// A BrakingCurve for turning.
struct Curves {
    Floats max_rate;
    Floats braking;
    Floats finish;
    Floats knee;
    Floats half_tick;
};

template <int D>
HWY_INLINE Vectors<D> rate_on(const Curves& curve, const Vectors<D>& gap) {
    const Floats size = size_of(gap);
    const Floats at_knee = curve.finish * curve.knee + curve.half_tick;
    const Floats braked =
        sqrt(at_knee * at_knee + (curve.braking + curve.braking) * max(size - curve.knee, Floats{})) - curve.half_tick;
    const Floats speed = min(select(size < curve.knee, curve.finish * size, braked), curve.max_rate);
    return only(splat(1e-4F) < size, gap * (speed / size));
}

template <int D>
void complete_lanes(std::span<Motion> motions, std::span<const Turning> turnings, float gain, float dt) {
    constexpr int axes = D == 2 ? 1 : 3;
    for (std::size_t first = 0; first < motions.size(); first += lane_count) {
        const Movers<D> self = load_movers<D>(motions, first);
        const Columns linear = load_fields(self.rows, offsetof(Motion, linear));
        const Columns angular = load_fields(self.rows, offsetof(Motion, angular));
        const Spins<D> spin = vectors_in<axes>(load_fields(self.bodies, offsetof(Body<3>, spin)));
        const Mask has_linear = Floats{} < linear[3];
        const Mask has_angular = Floats{} < angular[3];
        const Floats speed = size_of(self.velocity);
        const Mask looks_ahead =
            but_not(has_linear & (max(self.max_speed * splat(0.02F), splat(tiny)) < speed), has_angular);

        Spins<D> turn = spin * splat(-gain);
        if (any(looks_ahead)) {
            const Columns turning = load_fields(rows_from(turnings, first), 0);
            const Curves curve{self.max_turn_rate, turning[0], turning[1], turning[2], turning[0] * splat(dt / 2)};
            const Spins<D> gap = turn_between(self.forward, self.velocity * (splat(1.0F) / speed));
            const Spins<D> before = rate_on(curve, gap + spin * splat(dt));
            turn = select(looks_ahead, (rate_on(curve, gap) - before) * splat(1 / dt) + (before - spin) * turning[3],
                          turn);
        }
        turn = select(has_angular, vectors_in<axes>(angular), truncated(turn, self.max_angular_acceleration));
        store_fields(columns_of(turn, angular[3]), self.rows, offsetof(Motion, angular));
        if (lane_bits(has_linear) == (1U << lane_count) - 1) continue;
        const Columns brake = columns_of(truncated(self.velocity * splat(-gain), self.max_acceleration), linear[3]);
        store_fields({select(has_linear, linear[0], brake[0]), select(has_linear, linear[1], brake[1]),
                      select(has_linear, linear[2], brake[2]), linear[3]},
                     self.rows, offsetof(Motion, linear));
    }
}

template <int D>
HWY_INLINE Vectors<D> accelerated(Vectors<D> rate, const Vectors<D>& acceleration, Floats max_acceleration,
                                  Floats max_rate, Floats dt) {
    const Floats push = size_of(acceleration);
    const Mask is_finite = push < splat(std::numeric_limits<float>::infinity());
    rate = rate + only(is_finite, truncated(acceleration, push, max_acceleration) * dt);
    const Floats size = size_of(rate);
    return select(size < splat(tiny), Vectors<D>{}, truncated(rate, size, max_rate));
}

template <int D>
void integrate_lanes(std::span<Motion> motions, float seconds) {
    constexpr int axes = D == 2 ? 1 : 3;
    const Floats dt = splat(seconds);
    for (std::size_t first = 0; first < motions.size(); first += lane_count) {
        const Movers<D> self = load_movers<D>(motions, first);
        Columns position = load_fields(self.bodies, offsetof(Body<3>, position));
        Columns remainder = load_fields(self.bodies, offsetof(Body<3>, radius));
        const Vectors<D> velocity =
            accelerated(self.velocity, vectors_in<D>(load_fields(self.rows, offsetof(Motion, linear))),
                        self.max_acceleration, self.max_speed, dt);
        const Spins<D> spin = accelerated(vectors_in<axes>(load_fields(self.bodies, offsetof(Body<3>, spin))),
                                          vectors_in<axes>(load_fields(self.rows, offsetof(Motion, angular))),
                                          self.max_angular_acceleration, self.max_turn_rate, dt);
        for (int axis = 0; axis < D; ++axis) {
            Floats& left_out = remainder[axis + 1];
            const Floats from = position[axis];
            const Floats owed = velocity.axes[axis] * dt + only(from + left_out == from, left_out);
            position[axis] = from + owed;
            left_out = owed - (position[axis] - from);
        }
        Vectors<D> forward = self.forward;
        if (const Mask turns = Floats{} < dot(spin, spin); any(turns)) {
            const Vectors<D> next = turned(forward, spin, dt);
            forward = select(turns, direction_of(next, size_of(next), tiny, Vectors<D>{{splat(1.0F)}}), forward);
        }
        const Columns moves = columns_of(velocity, Floats{});
        const Columns faces = columns_of(forward, Floats{});
        const Columns spins = columns_of(spin, Floats{});
        store_fields({position[0], position[1], position[2], moves[0]}, self.bodies, 0);
        store_fields({moves[1], moves[2], faces[0], faces[1]}, self.bodies, 4 * sizeof(float));
        store_fields({faces[2], spins[0], spins[1], spins[2]}, self.bodies, 8 * sizeof(float));
        store_fields(remainder, self.bodies, 12 * sizeof(float));
    }
}
