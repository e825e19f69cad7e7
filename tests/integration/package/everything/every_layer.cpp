// usage: every_layer DUEL_FILE VERSION
#include <iostream>

// Ploy's headers must survive the macros of windows.h. This standard library's do not, so they all come first.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#define min(a, b) a macro of windows.h
#define max(a, b) a macro of windows.h
#define near
#define far
#define small char
#define interface struct
#endif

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
