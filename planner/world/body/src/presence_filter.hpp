#pragma once

#include "ploy/body/library.hpp"

namespace ploy::body {

/// Which others a sense or a target is about.
class PresenceFilter {
public:
    /// Appends its parameters.
    static Description& describe(Description& description);
    explicit PresenceFilter(const Parameters& parameters);

    [[nodiscard]] float range(const Context& context) const;
    [[nodiscard]] Tag tag() const { return tag_; }
    /// Leaves range to the caller. Without a tag, only agents pass; the agent itself never does.
    [[nodiscard]] bool passes(const Context& context, const Presence& other) const;

private:
    enum class Side { any, enemies, allies };

    Tag tag_;
    Side side_;
    Quantity range_;
    bool visible_;
};

}  // namespace ploy::body
