#include "tournament_output.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "output.hpp"
#include "ploy/core/text.hpp"

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

namespace ploy::cli {
namespace {

using Ranking = std::vector<const sim::Standing*>;
constexpr Table::Align to_right = Table::Align::right;

std::string tenths(double number) {
    const long long count = std::llround(number * 10);
    return std::to_string(count / 10) + '.' + std::to_string(count % 10);
}

std::string in_seconds(double seconds) { return tenths(seconds) + " s"; }

std::string share(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? "-" : tenths(100 * static_cast<double>(part) / static_cast<double>(whole)) + '%';
}

void extend(std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; }

std::uint64_t count_of(const sim::Counts& counts, const std::string& name) {
    const auto found = counts.find(name);
    return found == counts.end() ? 0 : found->second;
}

void print_summary(const sim::Standings& all) {
    std::string seeds;
    for (const auto [first, last] : all.seeds) extend(seeds, std::to_string(first) + ".." + std::to_string(last));
    print_wrapped("", counted(all.fights(), "fight") + " in the scene " + text::quote(all.scene) + ", seeds " + seeds);
    print_line(share(all.decisive, all.fights()) + " had a winner. They lasted " +
               in_seconds(all.seconds(all.ticks, all.fights())) + " on average, from " +
               in_seconds(all.seconds(all.shortest_ticks)) + " to " + in_seconds(all.seconds(all.longest_ticks)) + '.');
}

void print_ranking(const sim::Standings& all, const Ranking& ranking) {
    Table table({{"build"},
                 {"fights", to_right},
                 {"won", to_right},
                 {"lost", to_right},
                 {"drawn", to_right},
                 {"win rate", to_right},
                 {"95% interval", to_right},
                 {"mean fight", to_right},
                 {"no plan", to_right},
                 {"at a stretch", to_right}});
    for (const sim::Standing* one : ranking) {
        const auto [low, high] = sim::wilson_interval(one->wins, one->fights);
        table.add({one->name, std::to_string(one->fights), std::to_string(one->wins),
                   std::to_string(one->fights - one->wins - one->draws), std::to_string(one->draws),
                   share(one->wins, one->fights), tenths(100 * low) + " to " + tenths(100 * high),
                   in_seconds(all.seconds(one->ticks, one->fights)), share(one->without_plan_ticks, one->active_ticks),
                   in_seconds(all.seconds(one->longest_without_plan_ticks))});
    }
    table.print();
}

void print_matches(const Ranking& ranking) {
    std::vector<Table::Column> columns{{"win rate against"}};
    for (const sim::Standing* one : ranking) columns.push_back({one->name, to_right});
    Table table(std::move(columns));
    for (const sim::Standing* one : ranking) {
        std::vector<std::string> row{one->name};
        for (const sim::Standing* other : ranking)
            row.push_back(share(count_of(one->wins_against, other->name), count_of(one->fights_against, other->name)));
        table.add(std::move(row));
    }
    table.print();
}

/// The commonest first. Those that never happened are added to `never`.
void print_counts(std::string_view lead, const sim::Counts& counts, std::string& never) {
    std::vector<std::pair<std::string, std::uint64_t>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, [](const auto& a, const auto& b) { return a.second > b.second; });
    std::string list;
    for (const auto& [name, count] : sorted)
        count > 0 ? extend(list, name + " x" + std::to_string(count)) : extend(never, name);
    print_wrapped(lead, list.empty() ? "none" : list);
}

void print_build(const sim::Standing& one) {
    print_line(one.name);
    std::string never;
    print_counts("  broke first  ", one.broke_first, never);
    print_counts("  goals        ", one.goals, never);
    print_counts("  actions      ", one.actions, never);
    if (!never.empty()) print_wrapped("  never used   ", never);
}

void print_flags(const sim::Standings& all) {
    constexpr std::array<const char*, sim::flag_names.size()> meanings{
        "the time ran out", "an agent went 3 s with no plan", "an agent looped between two goals",
        "a number was not finite", "an agent was inside an obstacle"};
    Table table({{"worth a --replay"}, {"fights", to_right}, {"seeds"}});
    for (std::size_t i = 0; i < meanings.size(); ++i) {
        const sim::Flagged& flagged = all.flagged[i];
        std::string seeds;
        for (const std::uint64_t seed : flagged.seeds) extend(seeds, std::to_string(seed));
        if (flagged.fights > flagged.seeds.size()) extend(seeds, "...");
        table.add({meanings[i], std::to_string(flagged.fights), seeds});
    }
    table.print();
}

}  // namespace

void print_standings(const sim::Standings& standings) {
    // More would not fit across a terminal.
    constexpr std::size_t most_columns = 12;
    Ranking ranking;
    for (const sim::Standing& one : standings.builds) ranking.push_back(&one);
    std::ranges::stable_sort(ranking, std::ranges::greater(), &sim::Standing::win_rate);

    print_summary(standings);
    print_line();
    print_ranking(standings, ranking);
    print_line();
    if (ranking.size() > 2 && ranking.size() <= most_columns) {
        print_matches(ranking);
        print_line();
    }
    print_flags(standings);
    for (const sim::Standing* one : ranking) {
        if (one->fights == 0) continue;
        print_line();
        print_build(*one);
    }
}

ProgressBar::ProgressBar(std::uint64_t total) : total_(total), on_terminal_(isatty(2) != 0) {}

ProgressBar::~ProgressBar() {
    if (width_ > 0) std::fputs(('\r' + std::string(width_, ' ') + '\r').c_str(), stderr);
}

void ProgressBar::show(std::uint64_t done) {
    constexpr std::size_t cells = 30;
    const Clock::time_point now = Clock::now();
    if (!on_terminal_ || done == 0 || now - shown_ < std::chrono::milliseconds(100)) return;
    shown_ = now;
    const double part = static_cast<double>(done) / static_cast<double>(total_);
    const double left = std::chrono::duration<double>(now - began_).count() * (1 - part) / part;
    const auto filled = static_cast<std::size_t>(part * cells);
    std::string line = '[' + std::string(filled, '#') + std::string(cells - filled, '-') + "] " + std::to_string(done) +
                       " of " + counted(total_, "fight") + ", " + text::number(std::ceil(left)) + " s left";
    width_ = std::max(width_, line.size());
    line.resize(width_, ' ');
    std::fputs(('\r' + line).c_str(), stderr);
}

}  // namespace ploy::cli
