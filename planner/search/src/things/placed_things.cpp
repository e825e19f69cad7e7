#include <algorithm>
#include <cmath>

#include "ploy/core/detail/hasher.hpp"
#include "ploy/search/things.hpp"

namespace ploy {
namespace {

/// Points in the unit disc, which depend only on a name.
class Scatter {
public:
    explicit Scatter(std::string_view name) {
        for (const char letter : name) hasher_.word(static_cast<unsigned char>(letter));
    }

    std::pair<double, double> next() {
        for (;;) {
            const double x = coordinate();
            const double y = coordinate();
            if (x * x + y * y <= 1) return {x, y};
        }
    }

private:
    double coordinate() {
        hasher_.word(++drawn_);
        hasher_.word(0);
        return static_cast<double>(hasher_.value() >> 11U) * 0x1p-52 - 1;
    }

    detail::Hasher hasher_;
    std::uint64_t drawn_ = 0;
};

}  // namespace

std::vector<PlacedThing> scene_things(const model::Scene& scene) {
    std::vector<PlacedThing> placed;
    for (const model::SceneThing& thing : scene.things) {
        Point centre{};
        if (thing.position)
            std::copy_n(thing.position->begin(), std::min(thing.position->size(), centre.size()), centre.begin());
        const int count = thing.count.value_or(1);
        const double spread = thing.spread.value_or(count > 1 ? 3 * std::sqrt(count) : 0);
        Scatter scatter(thing.name);
        // One past the limit is kept, so that adding them fails.
        for (int number = 1; number <= count && placed.size() <= limits::things; ++number) {
            const auto [x, y] = scatter.next();
            placed.push_back({Thing{static_cast<std::uint64_t>(first_scene_thing) + placed.size()},
                              count > 1 ? thing.name + '#' + std::to_string(number) : thing.name,
                              {centre[0] + spread * x, centre[1] + spread * y, centre[2]},
                              &thing});
        }
    }
    return placed;
}

Result<> PlacedThing::add_to(Things& things) const {
    Result<> done = things.add(thing, written->type, position, name);
    for (std::size_t i = 0; done && i < written->set.size(); ++i) {
        done = things.set(thing, written->set[i]);
        if (!done) things.remove(thing);
    }
    return done;
}

Result<Things> Things::in_scene(const Domain& domain, const model::Scene& scene) {
    Things things(domain);
    for (const PlacedThing& placed : scene_things(scene)) {
        if (placed.written->tick.value_or(0) > 0) continue;
        if (const Result<> added = placed.add_to(things); !added) return added.error();
    }
    return things;
}

}  // namespace ploy
