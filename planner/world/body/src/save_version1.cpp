#include <algorithm>
#include <bit>
#include <cmath>

#include "carry_over.hpp"

// Version 1 of a saved body is one word for each value, in a fixed order.
namespace ploy::body {
namespace {

class Version1Words {
public:
    explicit Version1Words(std::span<const std::uint64_t> words) : rest_(words) {}

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }
    /// Every number was finite, and every word was there and was used.
    [[nodiscard]] bool whole() const { return sound_ && rest_.empty(); }

private:
    std::uint64_t next() {
        sound_ = sound_ && !rest_.empty();
        if (!sound_) return 0;
        const std::uint64_t word = rest_.front();
        rest_ = rest_.subspan(1);
        return word;
    }
    template <std::integral Integer>
    void read(Integer& number) {
        number = static_cast<Integer>(next());
    }
    void read(float& number) {
        number = std::bit_cast<float>(static_cast<std::uint32_t>(next()));
        sound_ = sound_ && std::isfinite(number);
    }
    void read(Tag& tag) { tag = std::bit_cast<Tag>(next()); }
    void read(steering::Random& random) { random = std::bit_cast<steering::Random>(next()); }
    void read(Vec& vector) { (*this)(vector.x, vector.y, vector.z); }
    void read(Handle& handle) { (*this)(handle.index, handle.generation); }
    void read(Kinematics& body) { (*this)(body.position, body.velocity, body.forward, body.spin, body.radius); }
    void read(Sighting& sighting) { (*this)(sighting.handle, sighting.body, sighting.seen); }
    void read(Joint& joint) { (*this)(joint.position, joint.radius, joint.first); }
    void read(StageState::TargetQuery& query) { read(query.rest); }
    void read(Effect& effect) {
        std::vector<char> name;
        std::uint64_t stats = 0;
        (*this)(name, effect.tag, effect.seconds, stats, effect.scale, effect.add, effect.stun, effect.begun);
        effect.name.assign(name.begin(), name.end());
        effect.stats = stats;
    }
    template <class Item>
    void read(std::optional<Item>& item) {
        if (next() != 0) read(item.emplace());
    }
    template <class List>
        requires requires(List items) { items.emplace_back(); }
    void read(List& items) {
        for (std::uint64_t left = next(); left > 0 && sound_; --left) read(items.emplace_back());
    }

    std::span<const std::uint64_t> rest_;
    bool sound_ = true;
};

/// Each `nearest` had cells for the things to which it had found no way.
void drop_cells_of_nearest(std::vector<std::uint64_t>& cells, const SpeciesData& species) {
    constexpr std::ptrdiff_t words_each = 16;
    if (cells.size() != species.cells.size() + words_each * species.cells_before_nearest.size()) return;
    for (const std::size_t before : species.cells_before_nearest) {
        const auto first = cells.begin() + static_cast<std::ptrdiff_t>(before);
        cells.erase(first, first + words_each);
    }
}

}  // namespace

bool read_version1_body(std::span<const std::uint64_t> words, const SpeciesData& species, Physique& self,
                        StageState& state) {
    Version1Words read(words);
    std::vector<float> stats;
    read(self.handle, self.body, self.team, self.tags[0], self.tags[1], self.rank, self.home, self.random, stats);
    read(self.effects, self.enemy, self.enemy_unseen, self.enemy_review, self.attacker, self.since_hit);
    read(self.hull.left, self.hull.full, self.destroyed, self.vanishes);
    AvoidanceSettings& avoidance = self.avoidance.edit();
    read(avoidance.priority, avoidance.horizon, avoidance.range);
    // The route's status stays unknown, so the actor keeps to its corners while it looks for its way again.
    Route& route = self.journey.detour.edit().route;
    bool blocked = false;
    read(route.corners, route.query.to, route.age, blocked, self.swings);
    std::vector<std::uint64_t> cells;
    read(cells, self.knobs, self.steering.linear, self.steering.angular, self.joints);
    read(state.binding, state.queries, state.placed, state.inactive);
    std::copy_n(stats.begin(), std::min(stats.size(), stat_count), self.stats.begin());
    drop_cells_of_nearest(cells, species);
    self.cells.assign(cells);
    return read.whole();
}

}  // namespace ploy::body
