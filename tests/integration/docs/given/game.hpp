#pragma once

#include <string>

#include "ploy/model/result.hpp"

// The parts of an imagined game that several pages use. Examples are compiled and not linked, so none is defined.
struct Game {
    [[nodiscard]] bool running() const;
    [[nodiscard]] float dt() const;
    void resolve(const auto& /*attack*/) {}
};
struct Gun {
    bool try_to_fire();
};
struct Intruder {
    int health;
};

extern Game game;
extern Gun gun;
extern Intruder intruder;
extern float dt;

void report(const std::string& message);
void report(const ploy::Error& error);
void draw(const auto&... /*things*/) {}
