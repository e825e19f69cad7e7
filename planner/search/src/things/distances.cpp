#include "ploy/search/distances.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/arrays.hpp"
#include "ploy/core/detail/hasher.hpp"

namespace ploy {

/// An answer takes the place of any other with its hash, since agents ask from ever new positions.
struct Distances::Cache {
    struct Answer {
        Point from{};
        Point to{};
        Way way;
    };

    static constexpr std::size_t fewest_answers = 256;
    /// About 2 MB.
    static constexpr std::size_t most_answers = 32'768;

    CountedMeasure measure;
    std::mutex mutex;
    std::vector<Answer> answers = std::vector<Answer>(fewest_answers);
    std::size_t misses = 0;

    Answer& place_for(const Point& from, const Point& to) {
        detail::Hasher hasher;
        for (const double coordinate : from) hasher.number(coordinate);
        for (const double coordinate : to) hasher.number(coordinate);
        return answers[(hasher.value() >> 32U) % answers.size()];
    }

    void grow() {
        for (const Answer& answer : std::exchange(answers, std::vector<Answer>(2 * answers.size()))) {
            if (answer.from != answer.to) place_for(answer.from, answer.to) = answer;
        }
    }
};

double straight_distance(const Point& from, const Point& to) {
    double squared = 0;
    for (std::size_t i = 0; i < from.size(); ++i) squared += (to[i] - from[i]) * (to[i] - from[i]);
    return std::sqrt(squared);
}

Distances::Distances(Measure measure) {
    if (!measure) return;
    *this =
        counted([measure = std::move(measure)](const Point& from, const Point& to) { return Way{measure(from, to)}; });
}

Distances Distances::counted(CountedMeasure measure) {
    Distances distances;
    if (!measure) return distances;
    distances.cache_ = std::make_shared<Cache>();
    distances.cache_->measure = std::move(measure);
    return distances;
}

Distances::Way Distances::way(const Point& from, const Point& to) const {
    const double straight = straight_distance(from, to);
    if (!cache_ || straight == 0) return {straight};
    const std::scoped_lock lock(cache_->mutex);
    if (const Cache::Answer& known = cache_->place_for(from, to); known.from == from && known.to == to)
        return known.way;
    Way way = cache_->measure(from, to);
    way.length = std::isnan(way.length) ? detail::infinity : std::max(way.length, straight);
    if (2 * ++cache_->misses > cache_->answers.size() && cache_->answers.size() < Cache::most_answers) cache_->grow();
    cache_->place_for(from, to) = {from, to, way};
    return way;
}

}  // namespace ploy
