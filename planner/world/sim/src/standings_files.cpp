#include <cmath>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "standings_fields.hpp"

// Standings as JSON and as CSV.
namespace ploy::sim {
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
    for (const auto& [key, total] : detail::standing_totals) members.push_back({key, one.*total});
    members.push_back({"longest_without_plan_ticks", one.longest_without_plan_ticks});
    for (const auto& [key, counts] : detail::standing_counts) {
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
        for (const auto& [key, figure] : detail::overall_figures) all.*figure = whole(value[key], top / key);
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
        for (const auto& [key, total] : detail::standing_totals) one.*total = whole(value[key], path / key);
        expect(one.wins + one.draws <= one.fights, path / "fights", "at least as many fights as wins and draws");
        one.longest_without_plan_ticks =
            whole(value["longest_without_plan_ticks"], path / "longest_without_plan_ticks");
        for (const auto& [key, counts] : detail::standing_counts) {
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
    for (const auto& [key, figure] : detail::overall_figures) members.push_back({key, standings.*figure});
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
