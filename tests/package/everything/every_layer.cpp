// usage: every_layer DUEL_FILE VERSION
#include <iostream>

#include "every_header.hpp"

int main(int count, char** arguments) {
    if (count != 3 || std::string_view(arguments[2]) != PLOY_VERSION_STRING) {
        std::cerr << "the header's version is " PLOY_VERSION_STRING "\n";
        return 1;
    }
    auto world = ploy::World::load(ploy::json::load_file(arguments[1]).document, {});
    if (!world) {
        std::cerr << world.error().message() << '\n';
        return 1;
    }
    const std::uint64_t before = world->hash();
    world->step();
    return world->hash() == before ? 1 : 0;
}
