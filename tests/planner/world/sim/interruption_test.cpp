// What `"interruptible": false` covers when the built-in strategies run an action.
#include "session.hpp"

namespace ploy::test {
namespace {

/// `me` does the uninterruptible `deed` until an alarm goes off at half a second. Its enemy stands `gap` away.
Session alarmed_during(const std::string& deed, int gap) {
    Session session(R"("facts": [{"name": "alarm", "type": "bool"}],
        "actions": [{"name": "duck", "effects": ["alarm = false"]}, {"name": "deed", "interruptible": false, )" +
                    deed + R"(}],
        "goals": [{"name": "live", "priority": 9, "conditions": ["not alarm"]}, {"name": "work", "perform": ["deed"]}],
        "agents": [{"name": "doer"}, {"name": "dummy", "actions": [], "goals": []}],
        "scenes": [{"name": "s", "events": [{"tick": 30, "agent": "me", "set": {"alarm": true}}],
                    "spawns": [{"name": "me", "team": "us"}, {"name": "them", "agent": "dummy", "team": "foes", "position": [)" +
                    std::to_string(gap) + ", 0]}]}]");
    session.run(180);
    return session;
}

std::int64_t ducks_at(const Session& session) { return session.first({{"event", "start"}, {"action", "duck"}}); }

TEST(Uninterruptible, DoesNotCoverTheWalk) {
    for (
        const char* deed :
        {R"("duration": 2, "target": {"kind": "point", "position": [30, 0]})",
         R"("do": {"strategy": "move_to", "position": [30, 0]})",
         R"("do": {"strategy": "phases", "phases": [{"name": "go", "do": {"strategy": "move_to", "position": [30, 0]}}]})",
         R"("do": {"strategy": "strike", "windup": 2})"}) {
        EXPECT_NEAR(static_cast<double>(ducks_at(alarmed_during(deed, 9))), 30, 1) << deed;
    }
}

TEST(Uninterruptible, CoversTheDeed) {
    for (const char* deed : {R"("duration": 2, "target": {"kind": "point", "position": [0, 0]})",
                             R"("do": {"strategy": "phases", "phases": [{"name": "crouch", "duration": 2}]})",
                             R"("do": {"strategy": "strike", "windup": 2})"}) {
        EXPECT_GE(ducks_at(alarmed_during(deed, 1)), 119) << deed;
    }
}

}  // namespace
}  // namespace ploy::test
