// Opens any bytes as a recording, as they are and with their checksums made right, and reads all of what opens.
// The seeds are a recording of each version: inputs/recording, and tests/integration/compatibility/v1.
#include <cstdlib>

#include "support/recording_bytes.hpp"
#include "support/recording_reader.hpp"

namespace {

void open_and_read(ploy::test::Bytes bytes) {
    constexpr std::size_t allowance = std::size_t{16} << 20U;
    const auto recording = ploy::Recording::open(std::move(bytes), allowance);
    if (recording ? !ploy::test::reads_soundly(*recording) : recording.error().message().empty()) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto input = std::as_bytes(std::span(data, size));
    const ploy::test::Bytes bytes(input.begin(), input.end());
    open_and_read(bytes);
    open_and_read(ploy::test::resealed(bytes));
    return 0;
}
