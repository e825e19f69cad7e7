#include "ploy/agent/profiler.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "ploy/agent/detail/zones.hpp"

namespace ploy {
namespace {

std::uint64_t nanoseconds_now() {
    return static_cast<std::uint64_t>(
        std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
}

}  // namespace

std::string_view to_string(TickPhase phase) {
    constexpr std::array<std::string_view, tick_phase_count> names{"scene",  "hits", "sense", "decide",
                                                                   "search", "act",  "paths", "move"};
    return names[static_cast<std::size_t>(phase)];
}

std::uint64_t Timings::begin(const Zone& /*zone*/) { return nanoseconds_now(); }

void Timings::end(const Zone& zone, std::uint64_t token) {
    const double seconds = static_cast<double>(nanoseconds_now() - token) * 1e-9;
    const std::scoped_lock lock(mutex_);
    const auto key = [](const Row& row) { return std::pair<std::string_view, TickPhase>(row.kind, row.phase); };
    auto row = std::ranges::lower_bound(rows_, std::pair(zone.kind, zone.phase), {}, key);
    if (row == rows_.end() || key(*row) != std::pair(zone.kind, zone.phase))
        row = rows_.insert(row, {zone.phase, std::string(zone.kind)});
    row->seconds += seconds;
}

std::vector<Timings::Row> Timings::rows() const {
    const std::scoped_lock lock(mutex_);
    return rows_;
}

void Timings::clear() {
    const std::scoped_lock lock(mutex_);
    rows_.clear();
}

void detail::Zones::change(const Zone& zone) {
    leave();
    if (std::exchange(kind_source_, zone.kind.data()) != zone.kind.data()) kind_ = zone.kind;
    const Zone own{zone.phase, kind_};
    token_ = profiler_->begin(own);
    open_ = own;
}

}  // namespace ploy
