#include "saving/envelope.hpp"

#include <algorithm>

#include "checksum.hpp"

namespace ploy::detail {
namespace {

constexpr std::size_t save_version_bytes = 2;
constexpr std::size_t crc_bytes = 4;

}  // namespace

std::vector<std::byte> Envelope::seal(const Archive& content) const {
    Output out;
    out.append(std::as_bytes(std::span(magic)));
    out.fixed(version, save_version_bytes);
    content.write_to(out);
    out.fixed(crc32(out.bytes()), crc_bytes);
    return {out.bytes().begin(), out.bytes().end()};
}

Result<Envelope::Opened> Envelope::open(Bytes bytes) const {
    if (bytes.empty()) return Error("there are no bytes to restore " + std::string(restored) + " from");
    const std::size_t compared = std::min(bytes.size(), magic.size());
    if (!std::ranges::equal(bytes.first(compared), std::as_bytes(std::span(magic)).first(compared)))
        return Error("these bytes are not " + std::string(saved));
    if (bytes.size() < magic.size() + save_version_bytes + crc_bytes) return damaged("it is cut short");
    const Bytes covered = bytes.first(bytes.size() - crc_bytes);
    Input in(covered.subspan(magic.size()));
    const std::uint64_t found = in.fixed(save_version_bytes);
    if (found > version) {
        return Error(std::string(was_saved) + " in version " + std::to_string(found) +
                     " of the format, and this release of Ploy reads up to version " + std::to_string(version));
    }
    if (found == 0 || Input(bytes.last(crc_bytes)).fixed(crc_bytes) != crc32(covered))
        return damaged("its checksum is wrong, so it has been changed or cut short");
    return Opened{found, in.rest()};
}

Error Envelope::damaged(std::string_view why) const { return Error(std::string(is_damaged) + ": " + std::string(why)); }

}  // namespace ploy::detail
