#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "ploy/search/things.hpp"
#include "recording/format.hpp"

namespace ploy::detail::recording {

/// The things as of one record.
struct ThingsMoment {
    /// Empty before the first `things` record.
    std::optional<Things> things;
    bool has_distances = false;

    /// About how much memory a copy takes once it has changed, but for names.
    [[nodiscard]] std::size_t footprint() const;
};

/// What each handle has stood for, from one tick on.
template <class Meaning>
class HandleHistory {
public:
    /// With the map's own node.
    static constexpr std::size_t entry_bytes = sizeof(Meaning) + 64;

    void add(Thing handle, std::uint32_t tick, const Meaning& meaning) { meanings_[{handle, tick}] = meaning; }
    /// The last by the end of that tick, or null.
    [[nodiscard]] const Meaning* find(Thing handle, std::uint32_t tick) const {
        const auto after = meanings_.upper_bound({handle, tick});
        if (after == meanings_.begin()) return nullptr;
        const auto& [key, meaning] = *std::prev(after);
        return key.first == handle ? &meaning : nullptr;
    }

private:
    std::map<std::pair<Thing, std::uint32_t>, Meaning> meanings_;
};

/// Both point into the recording.
struct ThingLabel {
    std::string_view type;
    std::string_view name;
};

[[nodiscard]] constexpr bool is_of_things(RecordKind kind) {
    return kind >= RecordKind::things && kind <= RecordKind::things_status;
}

/// Applies a record of such a kind. `added`, if given, gets the things that it adds.
void read_things_change(RecordKind kind, Input& in, std::span<const Domain> builds, ThingsMoment& moment,
                        std::vector<std::pair<Thing, ThingLabel>>* added = nullptr);

}  // namespace ploy::detail::recording
