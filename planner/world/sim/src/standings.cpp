#include <algorithm>
#include <cmath>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "ploy/sim/tournament.hpp"

namespace ploy::sim {
namespace {

/// A member of the standings that is merged, written and read like others.
template <class Owner, class T = std::uint64_t>
struct Figure {
    const char* key;
    T Owner::* member;
};

constexpr std::array<Figure<Standing>, 6> standing_totals{{{"fights", &Standing::fights},
                                                           {"wins", &Standing::wins},
                                                           {"draws", &Standing::draws},
                                                           {"ticks", &Standing::ticks},
                                                           {"active_ticks", &Standing::active_ticks},
                                                           {"without_plan_ticks", &Standing::without_plan_ticks}}};
constexpr std::array<Figure<Standing, Counts>, 5> standing_counts{{{"fights_against", &Standing::fights_against},
                                                                   {"wins_against", &Standing::wins_against},
                                                                   {"broke_first", &Standing::broke_first},
                                                                   {"actions", &Standing::actions},
                                                                   {"goals", &Standing::goals}}};
constexpr std::array<Figure<Standings>, 4> overall_figures{{{"decisive", &Standings::decisive},
                                                            {"ticks", &Standings::ticks},
                                                            {"shortest_ticks", &Standings::shortest_ticks},
                                                            {"longest_ticks", &Standings::longest_ticks}}};

Result<std::vector<SeedRange>> joined_seeds(std::vector<SeedRange> all, const std::vector<SeedRange>& more) {
    all.insert(all.end(), more.begin(), more.end());
    std::ranges::sort(all);
    std::vector<SeedRange> joined;
    for (const SeedRange range : all) {
        if (joined.empty() || range.first > joined.back().last + 1) {
            joined.push_back(range);
        } else if (range.first > joined.back().last) {
            joined.back().last = range.last;
        } else {
            return Error("seed " + std::to_string(range.first) +
                         " would count twice; merge only ranges that do not overlap");
        }
    }
    return joined;
}

void add_standing(Standing& sum, const Standing& more) {
    for (const auto& [key, total] : standing_totals) sum.*total += more.*total;
    for (const auto& [key, counts] : standing_counts) {
        for (const auto& [name, count] : more.*counts) (sum.*counts)[name] += count;
    }
    sum.longest_without_plan_ticks = std::max(sum.longest_without_plan_ticks, more.longest_without_plan_ticks);
}

void add_flagged(Flagged& sum, const Flagged& more) {
    sum.fights += more.fights;
    sum.seeds.insert(sum.seeds.end(), more.seeds.begin(), more.seeds.end());
    std::ranges::sort(sum.seeds);
    sum.seeds.resize(std::min(sum.seeds.size(), Flagged::most_seeds));
}

}  // namespace

Interval wilson_interval(std::uint64_t successes, std::uint64_t trials) {
    if (trials == 0) return {};
    constexpr double z = 1.959963984540054;
    const auto n = static_cast<double>(trials);
    const auto k = static_cast<double>(successes);
    const double centre = (k + z * z / 2) / (n + z * z);
    const double half = z * std::sqrt(k * (n - k) / n + z * z / 4) / (n + z * z);
    return {successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half};
}

double Standing::win_rate() const { return fights == 0 ? 0 : static_cast<double>(wins) / static_cast<double>(fights); }

std::uint64_t Standings::fights() const {
    std::uint64_t count = 0;
    for (const SeedRange range : seeds) count += range.size();
    return count;
}

double Standings::seconds(std::uint64_t tick_count, std::uint64_t count) const {
    return count == 0 ? 0 : static_cast<double>(tick_count) / static_cast<double>(count) / tick_rate;
}

Result<> Standings::merge(const Standings& other) {
    if (other.fingerprint != fingerprint ||
        !std::ranges::equal(builds, other.builds, {}, &Standing::name, &Standing::name)) {
        return Error("these results are of another tournament; play every range with the same file, scene and builds");
    }
    auto joined = joined_seeds(seeds, other.seeds);
    if (!joined) return joined.error();
    if (other.seeds.empty()) return {};

    shortest_ticks = seeds.empty() ? other.shortest_ticks : std::min(shortest_ticks, other.shortest_ticks);
    longest_ticks = std::max(longest_ticks, other.longest_ticks);
    seeds = *std::move(joined);
    decisive += other.decisive;
    ticks += other.ticks;
    for (std::size_t i = 0; i < builds.size(); ++i) add_standing(builds[i], other.builds[i]);
    for (std::size_t i = 0; i < flagged.size(); ++i) add_flagged(flagged[i], other.flagged[i]);
    return {};
}

// Standings as JSON and as CSV.

namespace {

constexpr const char* standings_key = "ploy_tournament";
constexpr int standings_version = 1;

Value standing_value(const Standings& all, const Standing& one) {
    const Interval interval = wilson_interval(one.wins, one.fights);
    Value::Object members{{"name", one.name},
                          {"win_rate", json::plain_number(one.win_rate())},
                          {"win_rate_low", json::plain_number(interval.low)},
                          {"win_rate_high", json::plain_number(interval.high)},
                          {"mean_seconds", json::plain_number(all.seconds(one.ticks, one.fights))}};
    for (const auto& [key, total] : standing_totals) members.push_back({key, one.*total});
    members.push_back({"longest_without_plan_ticks", one.longest_without_plan_ticks});
    for (const auto& [key, counts] : standing_counts) {
        Value::Object listed;
        for (const auto& [name, count] : one.*counts) listed.push_back({name, count});
        members.push_back({key, std::move(listed)});
    }
    return members;
}

/// Reads on past a mistake, and keeps the first.
class StandingsReader {
public:
    Result<Standings> read(const Value& value) {
        const Path top;
        Standings all{std::string(value["fingerprint"].text()), std::string(value["scene"].text()),
                      value["tick_rate"].number()};
        expect(!all.fingerprint.empty(), top / "fingerprint", "text");
        expect(all.tick_rate > 0, top / "tick_rate", "a number above 0");
        expect(value["seeds"].is_list(), top / "seeds", "a list");
        for (const Value& range : value["seeds"].items()) all.seeds.push_back(seed_range(range, all.seeds));
        for (const auto& [key, figure] : overall_figures) all.*figure = whole(value[key], top / key);
        expect(all.decisive <= all.fights(), top / "decisive", "no more than the number of seeds");
        expect(value["builds"].is_list(), top / "builds", "a list");
        for (const Value& one : value["builds"].items())
            all.builds.push_back(standing(one, top / "builds" / all.builds.size()));
        for (std::size_t i = 0; i < flag_names.size(); ++i) {
            const Value& flagged = value["flagged"][flag_names[i]];
            const Path path = top / "flagged" / flag_names[i];
            all.flagged[i].fights = whole(flagged["fights"], path / "fights");
            for (const Value& seed : flagged["seeds"].items())
                all.flagged[i].seeds.push_back(whole(seed, path / "seeds"));
        }
        if (!result_) return result_.error();
        return all;
    }

private:
    void expect(bool holds, const Path& path, std::string_view wanted) {
        if (holds || !result_) return;
        result_ = Error(
            Diagnostic{"expected " + std::string(wanted) + "; these results are damaged, so play them again", path});
    }

    std::uint64_t whole(const Value& value, const Path& path) {
        const double number = value.number(-1);
        const bool sound =
            number >= 0 && number <= static_cast<double>(limits::largest_seed) && number == std::floor(number);
        expect(sound, path, "a whole number from 0 up");
        return sound ? static_cast<std::uint64_t>(number) : 0;
    }

    SeedRange seed_range(const Value& value, const std::vector<SeedRange>& before) {
        const Path path = Path() / "seeds" / before.size();
        const SeedRange range{whole(value["first"], path / "first"), whole(value["last"], path / "last")};
        expect(range.first <= range.last && (before.empty() || before.back().last < range.first), path, "rising seeds");
        return range;
    }

    Standing standing(const Value& value, const Path& path) {
        expect(value["name"].is_text(), path / "name", "text");
        Standing one{.name = std::string(value["name"].text())};
        for (const auto& [key, total] : standing_totals) one.*total = whole(value[key], path / key);
        expect(one.wins + one.draws <= one.fights, path / "fights", "at least as many fights as wins and draws");
        one.longest_without_plan_ticks =
            whole(value["longest_without_plan_ticks"], path / "longest_without_plan_ticks");
        for (const auto& [key, counts] : standing_counts) {
            expect(value[key].is_object(), path / key, "an object");
            for (const Member& entry : value[key].members())
                (one.*counts)[entry.key] = whole(entry.value, path / key / entry.key);
        }
        return one;
    }

    Result<> result_;
};

/// Quoted, and with an apostrophe before whatever a spreadsheet could take for a formula.
std::string csv_cell(std::string_view text) {
    if (text.empty()) return {};
    const auto first = static_cast<unsigned char>(text.front());
    // U+FFxx holds the full-width forms of the same signs, which some spreadsheets accept too.
    const bool risky =
        first <= ' ' || first == 0xEF || std::string_view("=+-@").find(text.front()) != std::string_view::npos;
    std::string cell = risky ? "\"'" : "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

}  // namespace

Value to_value(const Standings& standings) {
    Value::List seeds;
    for (const SeedRange range : standings.seeds)
        seeds.emplace_back(Value::Object{{"first", range.first}, {"last", range.last}});
    Value::Object members{{standings_key, standings_version},
                          {"fingerprint", standings.fingerprint},
                          {"scene", standings.scene},
                          {"tick_rate", json::plain_number(standings.tick_rate)},
                          {"seeds", std::move(seeds)},
                          {"fights", standings.fights()},
                          {"mean_seconds", json::plain_number(standings.seconds(standings.ticks, standings.fights()))}};
    for (const auto& [key, figure] : overall_figures) members.push_back({key, standings.*figure});
    Value::Object flagged;
    for (std::size_t i = 0; i < flag_names.size(); ++i) {
        const Flagged& one = standings.flagged[i];
        flagged.push_back(
            {std::string(flag_names[i]),
             Value::Object{{"fights", one.fights}, {"seeds", Value::List(one.seeds.begin(), one.seeds.end())}}});
    }
    members.push_back({"flagged", std::move(flagged)});
    Value::List builds;
    for (const Standing& one : standings.builds) builds.push_back(standing_value(standings, one));
    members.push_back({"builds", std::move(builds)});
    return members;
}

Result<Standings> standings_from_value(const Value& value) {
    if (value[standings_key] != Value(standings_version)) {
        return Error("these are not a tournament's results; give what `ploy tournament --json` printed");
    }
    return StandingsReader().read(value);
}

std::string to_csv(const Standings& standings) {
    // Without the byte order mark, Excel does not read UTF-8.
    std::string csv =
        "\xEF\xBB\xBF"
        "build,measure,item,value\r\n";
    const auto add_rows = [&](std::string_view build, const Value& figures) {
        const auto add = [&](std::string_view measure, std::string_view item, const Value& figure) {
            if (!figure.is_number() || measure == standings_key) return;
            csv += csv_cell(build) + ',' + std::string(measure) + ',' + csv_cell(item) + ',' +
                   text::number(figure.number()) + "\r\n";
        };
        for (const auto& [measure, figure] : figures.members()) {
            add(measure, {}, figure);
            for (const auto& [item, count] : figure.members())
                add(measure, item, count.is_object() ? count["fights"] : count);
        }
    };
    const Value all = to_value(standings);
    add_rows({}, all);
    for (const Value& build : all["builds"].items()) add_rows(build["name"].text(), build);
    return csv;
}

}  // namespace ploy::sim
