// Finds, for one batch after another, the points that may be within reach of any of its lanes.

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
        at_ = near_.runs[0].begin;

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

    /// Lists the batch's next candidates in cell order, until there are no more or `to` is nearly full.
    std::uint32_t next(float reach_squared, std::uint32_t* to, std::uint32_t room) {
        const std::int32_t* columns = order_.columns().data();
        const std::int32_t last_column = columns[first_ + size_ - 1] + columns_per_reach;
        const Ints next_batch_column = splat(columns[first_ + size_] - columns_per_reach);
        const Floats limit = splat(reach_squared);
        const Bounds<D> bounds = bounds_;
        const Axes<D> positions = positions_;
        std::uint32_t count = 0;
        std::uint32_t at = at_;
        for (std::uint32_t run = run_; run < near_.count; at = near_.runs[++run % near_.runs.size()].begin) {
            const std::uint32_t end = near_.runs[run].end;
            std::uint32_t begin = near_.runs[run].begin;
            for (; at < end && columns[at] <= last_column && count + lane_count <= room; at += lane_count) {
                const Mask in_row = first_lanes(end - at);
                const Mask near = distance_squared(bounds, load<D>(positions, at)) < limit;
                count += append_lanes(lane_bits(near & in_row), at, to + count);
                begin += count_bits(lane_bits((load(columns + at) < next_batch_column) & in_row));
            }
            near_.runs[run].begin = begin;
            if (count + lane_count > room) {
                run_ = run;
                at_ = at;
                return count;
            }
        }
        run_ = near_.count;
        return count;
    }

private:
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
