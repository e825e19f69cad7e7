// Finds, for one batch after another, the points that may be within reach of any of its lanes.

/// The most that Sweep::next lists at once.
constexpr std::uint32_t most_candidates = 512;

/// The box round a batch.
template <int D>
struct Bounds {
    Vectors<D> low;
    Vectors<D> high;
};

template <int D>
class Sweep {
public:
    Sweep(const CellOrder& order, const Axes<D>& positions) : order_(order), positions_(positions), row_(UINT32_MAX) {}

    /// Batches must come in order, with none left out.
    void start(std::size_t number) {
        const Batch batch = order_.batches()[number];
        if (batch.row != row_) near_ = near_rows(order_, batch, D);
        row_ = batch.row;
        first_ = batch.first;
        size_ = std::min(lane_count, order_.row_starts()[row_ + 1] - first_);
        run_ = 0;
        at_ = 0;

        // Lanes past the end of the row repeat the first point, so that they do not stretch the box.
        const Vectors<D> own = select(first_lanes(size_), load<D>(positions_, first_), splat<D>(positions_, first_));
        for (int axis = 0; axis < D; ++axis) {
            bounds_.low.axes[axis] = lowest(own.axes[axis]);
            bounds_.high.axes[axis] = highest(own.axes[axis]);
        }
    }

    [[nodiscard]] std::uint32_t first() const { return first_; }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool finished() const { return run_ == near_.count; }

    /// Lists some more of the batch's candidates, in cell order.
    std::uint32_t next(float reach_squared, std::uint32_t* to) {
        Groups groups;
        const std::uint32_t group_count = cull(splat(reach_squared), groups);
        // A pass of its own, so that the address of each store does not wait on a whole distance test.
        std::uint32_t count = 0;
        for (std::uint32_t i = 0; i < group_count; ++i)
            count += append_lanes(groups[i].near, groups[i].first, to + count);
        return count;
    }

private:
    /// lane_count consecutive points, and a bit for each that is near.
    struct Group {
        std::uint32_t first;
        std::uint32_t near;
    };
    using Groups = std::array<Group, most_candidates / lane_count>;

    std::uint32_t cull(Floats reach_squared, Groups& groups) {
        const std::int32_t* columns = order_.columns().data();
        const std::int32_t last_column = columns[first_ + size_ - 1] + columns_per_reach;
        const Ints next_batch_column = splat(columns[first_ + size_] - columns_per_reach);
        const Bounds<D> bounds = bounds_;
        const Axes<D> positions = positions_;
        std::uint32_t count = 0;
        std::uint32_t at = at_;
        for (std::uint32_t run = run_; run < near_.count; ++run) {
            auto [begin, end] = near_.runs[run];
            for (at = std::max(at, begin); at < end && columns[at] <= last_column; at += lane_count) {
                if (count == groups.size()) {
                    near_.runs[run].begin = begin;
                    run_ = run;
                    at_ = at;
                    return count;
                }
                const std::uint32_t in_row = (1U << std::min(end - at, lane_count)) - 1;
                groups[count++] = {
                    at, lane_bits(distance_squared(bounds, load<D>(positions, at)) < reach_squared) & in_row};
                begin += count_bits(lane_bits(load(columns + at) < next_batch_column) & in_row);
            }
            near_.runs[run].begin = begin;
            at = 0;
        }
        run_ = near_.count;
        return count;
    }

    static Floats distance_squared(const Bounds<D>& bounds, const Vectors<D>& points) {
        Vectors<D> nearest;
        for (int axis = 0; axis < D; ++axis) {
            nearest.axes[axis] = clamp(points.axes[axis], bounds.low.axes[axis], bounds.high.axes[axis]);
        }
        const Vectors<D> offset = points - nearest;
        return dot(offset, offset);
    }

    Bounds<D> bounds_;
    const CellOrder& order_;
    Axes<D> positions_;
    NearRows near_;  ///< Each run's beginning moves on as the batches do.
    std::uint32_t row_;
    std::uint32_t first_;
    std::uint32_t size_;
    std::uint32_t run_;
    std::uint32_t at_;
};
