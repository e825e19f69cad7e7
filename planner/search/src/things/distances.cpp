#include "ploy/search/distances.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <vector>

#include "engine/arrays.hpp"
#include "ploy/core/detail/hasher.hpp"

namespace ploy {

/// An answer takes the place of any other with its hash, since agents ask from ever new positions.
struct Distances::Cache {
    struct Answer {
        Point from{};
        Point to{};
        double length = 0;
    };

    static constexpr std::size_t fewest_answers = 256;
    /// About 2 MB.
    static constexpr std::size_t most_answers = 32'768;

    Measure measure;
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
    cache_ = std::make_shared<Cache>();
    cache_->measure = std::move(measure);
}

double Distances::between(const Point& from, const Point& to) const {
    const double straight = straight_distance(from, to);
    if (!cache_ || straight == 0) return straight;
    const std::scoped_lock lock(cache_->mutex);
    if (const Cache::Answer& known = cache_->place_for(from, to); known.from == from && known.to == to)
        return known.length;
    const double measured = cache_->measure(from, to);
    if (2 * ++cache_->misses > cache_->answers.size() && cache_->answers.size() < Cache::most_answers) cache_->grow();
    Cache::Answer& answer = cache_->place_for(from, to);
    answer = {from, to, std::isnan(measured) ? detail::infinity : std::max(measured, straight)};
    return answer.length;
}

}  // namespace ploy
