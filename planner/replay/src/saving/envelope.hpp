#pragma once

#include <string_view>
#include <vector>

#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {

/// One kind of save. Its bytes are the magic, the version, the content, and a CRC-32 of all that.
struct Envelope {
    struct Opened {
        std::uint64_t version = 0;
        Bytes content;
    };

    std::string_view magic;
    /// The one that is written. All before it are read too.
    std::uint64_t version = 0;
    // Pieces of its errors.
    std::string_view restored;
    std::string_view saved;
    std::string_view was_saved;
    std::string_view is_damaged;

    [[nodiscard]] std::vector<std::byte> seal(const Archive& content) const;
    [[nodiscard]] Result<Opened> open(Bytes bytes) const;
    [[nodiscard]] Error damaged(std::string_view why) const;
};

}  // namespace ploy::detail
