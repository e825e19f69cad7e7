#pragma once

#include <random>
#include <string>

#include "ploy/model/document.hpp"

namespace ploy::test {

/// Vans on a ring of towns must take each parcel from one random town to another.
inline model::Document deliveries(int towns, int vans, int parcels, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const auto named = [](const char* kind, std::uint64_t number) { return kind + std::to_string(number); };
    const auto is = [](std::string fact, const std::string& value) { return fact.append(" == ").append(value); };
    const auto becomes = [](std::string fact, const std::string& value) { return fact.append(" = ").append(value); };

    model::Document document{.goals = {{.name = "deliver"}}};
    const auto add_action = [&](double cost, std::vector<std::string> needs, const std::string& effect) {
        document.actions.push_back({.name = named("step", document.actions.size()),
                                    .cost = cost,
                                    .preconditions = std::move(needs),
                                    .effects = {effect}});
    };
    model::Fact place{.type = model::FactType::enumeration};
    for (int town = 0; town < towns; ++town) place.values.push_back(named("town", town));
    for (int van = 0; van < vans; ++van) {
        place.name = named("van", van);
        document.facts.push_back(place);
        for (int town = 0; town < towns; ++town) {
            for (const int next : {(town + 1) % towns, (town + towns - 1) % towns}) {
                add_action(2 + van, {is(place.name, named("town", town))}, becomes(place.name, named("town", next)));
            }
        }
    }
    for (int van = 0; van < vans; ++van) place.values.push_back(named("in_van", van));
    for (int parcel = 0; parcel < parcels; ++parcel) {
        place.name = named("parcel", parcel);
        place.initial = named("town", random() % towns);
        document.facts.push_back(place);
        document.goals[0].conditions.push_back(is(place.name, named("town", random() % towns)));
        for (int stop = 0; stop < vans * towns; ++stop) {
            const std::string town = named("town", stop % towns);
            const std::string aboard = named("in_van", stop / towns);
            const std::string parked = is(named("van", stop / towns), town);
            add_action(1, {parked, is(place.name, town)}, becomes(place.name, aboard));
            add_action(1, {parked, is(place.name, aboard)}, becomes(place.name, town));
        }
    }
    return document;
}

}  // namespace ploy::test
