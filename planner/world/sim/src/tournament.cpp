#include "ploy/sim/tournament.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "referee.hpp"
#include "state.hpp"

namespace ploy {
namespace {

using sim::detail::Content;

const std::string& side_of(const model::Spawn& spawn) { return spawn.team ? *spawn.team : spawn.name; }

std::vector<std::string> sides_of(const model::Scene& scene) {
    std::vector<std::string> sides;
    std::set<std::string_view> known;
    for (const model::Spawn& spawn : scene.spawns) {
        if (spawn.count != 0 && known.insert(side_of(spawn)).second) sides.push_back(side_of(spawn));
    }
    return sides;
}

Result<std::vector<std::string>> builds_of(const Content& content, std::vector<std::string> named) {
    if (named.empty()) {
        for (const model::Agent& agent : content.species_cache->document().agents) named.push_back(agent.name);
    }
    if (named.empty()) return Error("the file has no `agents` to play against each other; add some");
    std::set<std::string_view> known;
    for (const std::string& name : named) {
        if (name.empty()) return Error("a build needs a name; give that of one of the file's agents");
        if (!known.insert(name).second)
            return Error("the build " + text::quote(name) + " is named twice; name it once");
        if (const auto species = content.species_cache->species(name); !species) return species.error();
    }
    return named;
}

/// Covers all that can change a fight, and so not the checks or the editor's layout.
std::string fingerprint_of(const Content& content, const std::vector<std::string>& entrants, bool as_written) {
    model::Document document = content.species_cache->document();
    document.scenes = {content.scene};
    document.checks.clear();
    document.editor.reset();
    const Value all = Value::List{json::to_value(document), Value::List(entrants.begin(), entrants.end()), as_written};
    // Results of version 1 hold this number, so it stays the FNV-1a of a Tag.
    return std::to_string(body::Tag(json::write_value(all, json::Layout::one_line)).value());
}

}  // namespace

Result<Tournament> Tournament::load(const model::Document& document, const TournamentOptions& options) {
    if (options.as_written && !options.builds.empty()) {
        return Error("a scene that is played as written has its own agents; name no builds");
    }
    const auto species_cache = sim::detail::validated_cache(document, options.library);
    if (!species_cache) return species_cache.error();
    const auto content = sim::detail::load_content(*species_cache, {.scene = options.scene});
    if (!content) return content.error();

    Tournament tournament;
    tournament.content_ = *content;
    tournament.as_written_ = options.as_written;
    tournament.sides_ = sides_of((*content)->scene);
    if (tournament.sides_.size() < 2) {
        return Error(
            Diagnostic{"a tournament needs a scene with spawns of two or more teams; add one to this file, as "
                       "scenes are not included from others",
                       (*content)->path});
    }
    const auto entrants = options.as_written ? tournament.sides_ : builds_of(**content, options.builds);
    if (!entrants) return entrants.error();

    sim::Standings& blank = tournament.blank_;
    blank.fingerprint = fingerprint_of(**content, *entrants, options.as_written);
    blank.scene = (*content)->scene.name;
    blank.tick_rate = (*content)->tick_rate;
    for (const std::string& name : *entrants) blank.builds.push_back({.name = name});
    // A spawn's `set` may not suit every build, which should not come out in the middle of a long run.
    for (std::size_t i = 0; i < entrants->size(); ++i) {
        const auto tried = tournament.stage(std::vector(tournament.sides_.size(), i), 0);
        if (!tried) return tried.error();
    }
    return tournament;
}

// Within a round of N seeds the builds rotate through the sides. From round to round the second side moves on by
// one, which makes a round robin of a duel, and any further sides are drawn by lot.
std::vector<std::size_t> Tournament::line_up(std::uint64_t seed) const {
    const std::size_t count = blank_.builds.size();
    std::vector<std::size_t> offsets(count);
    std::iota(offsets.begin(), offsets.end(), std::size_t{0});
    if (as_written_) return offsets;

    const std::uint64_t round = seed / count;
    if (count > 1) std::swap(offsets[1], offsets[1 + round % (count - 1)]);
    steering::Random lot(round);
    for (std::size_t i = 2; i < count; ++i) {
        std::swap(offsets[i], offsets[i + lot.below(static_cast<std::uint32_t>(count - i))]);
    }
    std::vector<std::size_t> chosen(sides_.size());
    for (std::size_t side = 0; side < chosen.size(); ++side)
        chosen[side] = (seed % count + offsets[side % count]) % count;
    return chosen;
}

Result<World> Tournament::stage(const std::vector<std::size_t>& line_up, std::uint64_t seed) const {
    const auto content = std::make_shared<Content>(*content_);
    content->seed = seed;
    for (model::Spawn& spawn : content->scene.spawns) {
        const auto side = static_cast<std::size_t>(std::ranges::find(sides_, side_of(spawn)) - sides_.begin());
        if (!as_written_ && side < sides_.size()) spawn.agent = blank_.builds[line_up[side]].name;
    }
    auto state = sim::detail::first_state(content);
    if (!state) return state.error();
    return World(*std::move(state));
}

Result<World> Tournament::fight(std::uint64_t seed) const { return stage(line_up(seed), seed); }

Result<sim::Standings> Tournament::play(sim::SeedRange seeds, const ParallelFor& parallel_for,
                                        const std::function<bool(std::uint64_t)>& progress) const {
    if (seeds.first > seeds.last || seeds.last > limits::largest_seed) {
        return Error("seeds must run from a lower to a higher, up to " + std::to_string(limits::largest_seed));
    }
    std::mutex mutex;
    sim::Standings total = blank_;
    Result<> failure;
    bool stopped = false;
    const auto play_one = [&](std::uint64_t seed) {
        if (const std::scoped_lock lock(mutex); stopped) return;
        const std::vector<std::size_t> entrants = line_up(seed);
        auto world = stage(entrants, seed);
        const Result<sim::Standings> one =
            world ? sim::detail::referee(*world, {seed, sides_, entrants}, blank_) : world.error();

        const std::scoped_lock lock(mutex);
        if (failure) failure = one ? total.merge(*one) : one.error();
        stopped = stopped || !failure || (progress && !progress(total.fights()));
    };
    // In batches, so that stopping a huge range does not have to count through the rest of it.
    constexpr std::uint64_t batch = 4096;
    for (std::uint64_t first = seeds.first; first <= seeds.last && !stopped; first += batch) {
        const auto count = static_cast<std::size_t>(std::min(batch, seeds.last - first + 1));
        if (parallel_for) {
            parallel_for(count, [&](std::size_t i) { play_one(first + i); });
        } else {
            for (std::size_t i = 0; i < count; ++i) play_one(first + i);
        }
    }
    if (!failure) return failure.error();
    return total;
}

}  // namespace ploy
