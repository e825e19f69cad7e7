// Stands in for libFuzzer: gives a target each file that is named, once.
#include <cstdint>
#include <cstdio>
#include <span>

#include "ploy/json/load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int count, char** arguments) {
    for (const char* name : std::span(arguments + 1, count - 1)) {
        (void)std::fprintf(stderr, "%s\n", name);
        const auto bytes = ploy::json::read_bytes(name);
        if (!bytes) return 1;
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }
    return count > 1 ? 0 : 1;
}
