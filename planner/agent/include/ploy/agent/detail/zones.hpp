#pragma once

#include <optional>

#include "ploy/agent/profiler.hpp"

namespace ploy::detail {

/// Tells a Profiler, if there is one, what one thread is doing.
class Zones {
public:
    explicit Zones(Profiler* profiler) : profiler_(profiler) {}
    Zones(Profiler* profiler, TickPhase phase, std::string_view kind = {}) : profiler_(profiler) { enter(phase, kind); }
    Zones(const Zones&) = delete;
    Zones& operator=(const Zones&) = delete;
    ~Zones() { leave(); }

    explicit operator bool() const { return profiler_ != nullptr; }
    /// Ends the open zone, unless it is this one.
    void enter(TickPhase phase, std::string_view kind = {}) {
        if (profiler_ && (!open_ || open_->phase != phase || kind_source_ != kind.data())) change({phase, kind});
    }
    void leave() {
        if (open_) profiler_->end(*open_, token_);
        open_.reset();
    }

private:
    void change(const Zone& zone);

    Profiler* profiler_;
    std::optional<Zone> open_;
    /// The agent whose name it is may be destroyed before the zone ends.
    std::string kind_;
    const char* kind_source_ = nullptr;
    std::uint64_t token_ = 0;
};

}  // namespace ploy::detail
