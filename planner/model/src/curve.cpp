#include "ploy/model/curve.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"

namespace ploy::model {
namespace {

/// Empty for a sound point. `previous` is the last sound one before it, or null.
std::string point_fault(const Coordinates& point, const Coordinates* previous) {
    if (point.size() != 2) return "a curve's point is two numbers, an input and its output, such as `[50, 0.2]`";
    if (!std::isfinite(point[0]) || !std::isfinite(point[1])) return "a curve's point must be finite";
    if (std::max(std::abs(point[0]), std::abs(point[1])) > limits::largest_int)
        return "this passes the limit on the numbers of a curve, " + text::number(limits::largest_int);
    if (previous == nullptr || point[0] > (*previous)[0]) return {};
    if (point[0] == (*previous)[0])
        return "the point before this also has the input " + text::number(point[0]) + "; move or remove one";
    return "the input " + text::number(point[0]) + " comes after " + text::number((*previous)[0]) +
           "; list the points in rising order of input";
}

/// The slope at `at`, as a multiple of the mean slope between it and `near`. `far` is its other neighbour.
/// It is Fritsch and Butland's weighted harmonic mean, which is at most 3, so the cubic never overshoots.
double slope_share(const Coordinates& near, const Coordinates& at, const Coordinates& far) {
    const double near_width = std::abs(at[0] - near[0]);
    const double far_width = std::abs(far[0] - at[0]);
    const double ratio = (at[1] - near[1]) / (far[1] - at[1]) * (far_width / near_width);
    // A peak, a trough and the edge of a level stretch are level.
    if (!(ratio > 0)) return 0;
    const double near_weight = near_width + 2 * far_width;
    const double far_weight = far_width + 2 * near_width;
    return std::min((near_weight + far_weight) / (near_weight + far_weight * ratio), 3.0);
}

}  // namespace

Diagnostics check_points(const Curve& curve, const Path& path) {
    const Path list = path / "points";
    if (curve.points.empty()) {
        return {{.message =
                     "the curve " + text::quote(curve.name) + " has no points; add some, such as `[[0, 0], [100, 1]]`",
                 .path = list}};
    }
    if (curve.points.size() > most_curve_points) {
        return {{.message = "this passes the limit of " + std::to_string(most_curve_points) +
                            " points; use fewer, and make the curve `smooth`",
                 .path = list}};
    }
    Diagnostics found;
    const Coordinates* previous = nullptr;
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
        std::string fault = point_fault(curve.points[i], previous);
        if (!fault.empty()) found.push_back({.message = std::move(fault), .path = list / i});
        // One point that is out of order is one mistake, however many follow it.
        if (point_fault(curve.points[i], nullptr).empty()) previous = &curve.points[i];
    }
    return found;
}

std::vector<double> CurveFunction::table_of(const Curve& curve) {
    std::vector<const Coordinates*> points;
    for (const Coordinates& point : curve.points) {
        if (point_fault(point, points.empty() ? nullptr : points.back()).empty()) points.push_back(&point);
    }
    if (points.empty()) return std::vector<double>(columns);
    const bool smooth = curve.smooth.value_or(false);
    std::vector<double> table;
    table.reserve(columns * points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        // A smooth curve is level at its ends, as it is beyond them.
        double leaving = smooth ? 0 : 1;
        double arriving = leaving;
        if (smooth && i > 0 && i + 1 < points.size()) leaving = slope_share(*points[i + 1], *points[i], *points[i - 1]);
        if (smooth && i + 2 < points.size()) arriving = slope_share(*points[i], *points[i + 1], *points[i + 2]);
        table.insert(table.end(), {(*points[i])[0], (*points[i])[1], leaving, arriving});
    }
    return table;
}

CurveFunction::Knot CurveFunction::knot(std::size_t index) const {
    const auto row = table_.subspan(index * columns, columns);
    return {row[0], row[1], row[2], row[3]};
}

std::size_t CurveFunction::points_up_to(double input) const {
    std::size_t low = 0;
    for (std::size_t high = size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (knot(middle).input <= input) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

double CurveFunction::operator()(double input) const {
    if (std::isnan(input)) return input;
    const std::size_t next = points_up_to(input);
    const Knot from = knot(next == 0 ? 0 : next - 1);
    if (input <= from.input || next == size()) return from.output;
    const Knot to = knot(next);
    const double t = (input - from.input) / (to.input - from.input);
    // Hermite's cubic from 0 to 1.
    const double share =
        t * (from.leaving + t * ((3 - 2 * from.leaving - from.arriving) + t * (from.leaving + from.arriving - 2)));
    const double output =
        decimal::add(from.output, decimal::multiply(decimal::subtract(to.output, from.output), share));
    return std::clamp(output, std::min(from.output, to.output), std::max(from.output, to.output));
}

std::pair<double, double> CurveFunction::around(double input) const {
    const double output = (*this)(input);
    const std::size_t next = points_up_to(input);
    if (next == 0 || next == size() || knot(next - 1).input == input) return {output, output};
    const double least = std::min(knot(next - 1).output, knot(next).output);
    const double most = std::max(knot(next - 1).output, knot(next).output);
    const double slack = std::max(-least, most) * 0x1p-36;
    return {std::max(output - slack, least), std::min(output + slack, most)};
}

std::pair<double, double> CurveFunction::outputs(double low, double high) const {
    if (low == high) return {(*this)(low), (*this)(low)};
    const auto [first, last] = std::pair(around(low), around(high));
    double least = std::min(first.first, last.first);
    double most = std::max(first.second, last.second);
    // Between two points it only rises or only falls.
    for (std::size_t i = points_up_to(low); i < size() && knot(i).input < high; ++i) {
        least = std::min(least, knot(i).output);
        most = std::max(most, knot(i).output);
    }
    return {least, most};
}

bool CurveFunction::rises() const {
    return std::ranges::any_of(std::views::iota(std::size_t{1}, size()),
                               [this](std::size_t i) { return knot(i).output > knot(i - 1).output; });
}

bool CurveFunction::falls() const {
    return std::ranges::any_of(std::views::iota(std::size_t{1}, size()),
                               [this](std::size_t i) { return knot(i).output < knot(i - 1).output; });
}

}  // namespace ploy::model
