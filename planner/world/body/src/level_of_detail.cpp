#include "ploy/body/level_of_detail.hpp"

#include <algorithm>
#include <limits>

#include "values.hpp"

namespace ploy::body {

Result<> LevelOfDetail::check() const {
    for (std::size_t i = 0; i < foci.size(); ++i) {
        if (!is_sound(foci[i])) return Error("focus " + std::to_string(i) + " is not finite, or is beyond 1e15");
    }
    for (std::size_t i = 0; i < bands.size(); ++i) {
        if (!is_amount(bands[i].beyond) || (i > 0 && bands[i].beyond <= bands[i - 1].beyond)) {
            return Error(
                "band " + std::to_string(i) +
                " needs a finite `beyond` that is not negative, and is further than that of the band before it");
        }
        if (bands[i].think_interval < 1 || bands[i].think_interval > longest_think_interval) {
            return Error("band " + std::to_string(i) + " needs a `think_interval` from 1 to " +
                         std::to_string(longest_think_interval) + " ticks");
        }
    }
    return {};
}

int LevelOfDetail::think_interval_at(Vec position) const {
    float least = std::numeric_limits<float>::infinity();
    for (const Vec focus : foci) least = std::min(least, steering::length_squared(position - focus));
    if (foci.empty() && !bands.empty()) return bands.back().think_interval;
    int interval = 1;
    for (const Band& band : bands) interval = least > band.beyond * band.beyond ? band.think_interval : interval;
    return interval;
}

}  // namespace ploy::body
