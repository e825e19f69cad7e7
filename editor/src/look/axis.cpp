#include "look/axis.hpp"

#include <QString>
#include <algorithm>
#include <cmath>

namespace ploy::editor {

double tidy_number(double value) { return QString::number(value, 'g', 14).toDouble() + 0.0; }

PlotAxis PlotAxis::around(double least, double most, int steps) {
    // Numbers that are all alike, or too nearly so to be told apart, lie in the middle of a wider scale.
    const double size = std::max(std::abs(least), std::abs(most));
    if (most - least <= std::max(size * 1e-9, 1e-200)) {
        least -= std::max(size, 1.0);
        most += std::max(size, 1.0);
    }
    const double rough = (most - least) / steps;
    const double ten = std::pow(10, std::floor(std::log10(rough)));
    double step = 10 * ten;
    for (const double factor : {5, 2, 1}) step = rough <= factor * ten * 1.001 ? factor * ten : step;
    return {tidy_number(std::floor(tidy_number(least / step)) * step),
            tidy_number(std::ceil(tidy_number(most / step)) * step), step};
}

std::vector<double> PlotAxis::ticks() const {
    std::vector<double> all(static_cast<std::size_t>(std::lround((high - low) / step)) + 1);
    const double first = std::round(low / step);
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = tidy_number((first + static_cast<double>(i)) * step);
    return all;
}

double PlotAxis::snapped(double value) const { return tidy_number(std::round(value / grain()) * grain()); }

}  // namespace ploy::editor
