#pragma once

#include <map>

#include "assertion_probe.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::sim::detail {

/// Follows one assertion through a run.
class Watch {
public:
    /// `world` is at its first tick. The assertion must be valid, and outlive the watch.
    Watch(const model::Assertion& assertion, std::size_t index, const World& world);

    /// Notes the tick that has just run.
    void observe(const World& world);
    /// No later tick can change its result.
    [[nodiscard]] bool settled() const { return settled_; }
    [[nodiscard]] const std::optional<Breach>& breach() const { return breach_; }

private:
    using When = model::Assertion::When;

    struct Member {
        std::string name;
        std::string team;
        /// The last tick on which it was in the scene, and whether it was a wreck then.
        std::int64_t present_at = 0;
        bool destroyed = false;
        /// Whether the assertion has been tried on it at all, and if so whether it is borne out so far.
        bool tried = false;
        bool upholds = false;
    };

    void try_all(const World& world, bool counts);
    void record(Member& member, bool is_true) const;
    void conclude(const World& world);
    /// Goes on past the deadline, to say when the thing did happen.
    void await(const World& world);
    void fail(const World& world);
    [[nodiscard]] std::string account(const World& world, Handle handle, const Member& member);
    [[nodiscard]] std::size_t count(bool upholds) const;

    const model::Assertion& assertion_;
    std::size_t index_;
    When when_;
    Cast cast_;
    Probe probe_;
    std::size_t needed_;
    /// The values of `World::ticks` that count.
    std::int64_t first_;
    std::int64_t last_;
    std::map<Handle, Member> members_;
    std::optional<Breach> breach_;
    bool settled_ = false;
};

}  // namespace ploy::sim::detail
