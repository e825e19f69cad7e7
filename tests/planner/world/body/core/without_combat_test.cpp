#include <gtest/gtest.h>

#include "planner/world/body/game.hpp"
#include "ploy/body/save.hpp"
#include "ploy/body/species_cache.hpp"
#include "ploy/json/load.hpp"

namespace ploy::test {
namespace {

using body::Library;
using body::Vec;

TEST(WithoutCombat, AWalkerGoesRoundARockAndIsSaved) {
    const std::string walk =
        errand(R"({"strategy": "phases", "phases": [{"do": {"strategy": "move_to", "position": [10, 0]}}]})");
    Game game(walk, Library::without_combat());
    game.rocks.push_back(steering::rock(Vec(5, 0, 0), 2.0F));
    game.spawn("us", Vec(0));
    ASSERT_TRUE(game.step_until(EventKind::finish, 600));
    EXPECT_NEAR(game.position().x, 10, 0.05);

    body::SpeciesCache species(Library::without_combat(), json::read_text(R"({"ploy": 1, )" + walk + "}").document);
    body::Actor loaded(species.get().value(), {});
    ASSERT_TRUE(body::restore(loaded, body::save(game.actors[0]).value(), species));
    EXPECT_EQ(loaded.physique().body.position, game.position());
}

TEST(WithoutCombat, AnotherTeamIsNoDefaultTarget) {
    Game game(errand(R"({"strategy": "move_to"})"), Library::without_combat());
    game.spawn("us", Vec(0));
    game.spawn("them", Vec(6, 0, 0));
    ASSERT_TRUE(game.actors[0].teleport({0, 4, 0}));
    ASSERT_TRUE(game.step_until(EventKind::finish, 600));
    EXPECT_LT(glm::length(game.position()), 0.05F) << "it goes home";
}

TEST(WithoutCombat, AFileThatFightsIsRefusedByName) {
    const Registry registry = Library::without_combat().registry();
    const std::vector<std::pair<std::string, std::string>> files{
        {"`beam`", errand(R"({"strategy": "beam"})")},
        {"`enemy`", errand(R"({"strategy": "seek", "target": {"kind": "enemy"}})")},
        {"`hitbox`", errand(R"({"strategy": "phases", "phases": [{"duration": 1, "hitbox": {}}]})")},
        {"`mortal`", R"("agents": [{"name": "a", "body": [{"kind": "mortal"}]}])"}};
    for (const auto& [name, members] : files) {
        const auto domain = load_domain_from_memory(R"({"ploy": 1, )" + members + "}", {}, {.registry = &registry});
        EXPECT_NE(domain.error().message().find(name), std::string::npos) << name;
    }
}

}  // namespace
}  // namespace ploy::test
