#include <map>
#include <random>
#include <set>

#include "ploy/agent/save.hpp"
#include "rig.hpp"

namespace ploy::agent_test {
namespace {

/// Writes small files with counters, and actions on random channels.
class Juggler {
public:
    explicit Juggler(unsigned seed) : random_(seed) {
        for (int i = 0; i < counters; ++i)
            facts_ += std::string(i > 0 ? ", " : "") + "{'name': 'n" + std::to_string(i) +
                      "', 'type': 'int', 'min': 0, 'max': 3}";
        for (int i = 0; i < 9; ++i) actions_.push_back(action(i));
        top_ = "{'name': 'top', 'priority': 9, 'conditions': ['n0 >= 1', 'n1 >= 2', '" + condition() + "']}";
        for (int i = 0; i < 3; ++i) {
            lower_ += ", {'name': 'low" + std::to_string(i) + "', ";
            lower_ += below(2) == 0 ? "'perform': ['a" + std::to_string(below(9)) + "']}"
                                    : "'conditions': ['" + condition() + "']}";
        }
    }

    enum class Goals { one, all };
    /// `more` is keys for the action of that number.
    [[nodiscard]] std::string file(Goals goals, bool has_channels, const std::map<int, std::string>& more = {}) const {
        std::string text =
            "'facts': [" + facts_ + "], 'goals': [" + top_ + (goals == Goals::all ? lower_ : "") + "], 'actions': [";
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            const auto extra = more.find(static_cast<int>(i));
            text += (i > 0 ? ", {" : "{") + actions_[i].first;
            text += has_channels ? actions_[i].second : "";
            text += extra == more.end() ? "}" : extra->second + "}";
        }
        return text + "]";
    }

    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    std::string counter() { return 'n' + std::to_string(below(counters)); }

private:
    static constexpr int counters = 5;

    std::string condition() {
        const std::string fact = counter();
        return fact + (below(3) == 0 ? " <= 1" : " >= 1");
    }

    /// Its keys, and its `uses`.
    std::pair<std::string, std::string> action(int number) {
        constexpr std::array changes{" += 1", " += 1", " -= 1", " = 0", " = 2"};
        constexpr std::array channels{"'legs'", "'hands'", "'voice'", "'legs', 'hands'", "'head'", ""};
        const int first = number % counters;
        std::string keys = "'name': 'a" + std::to_string(number) + "', 'duration': 0." + std::to_string(1 + below(6));
        keys += ", 'cost': '" + std::to_string(1 + below(3));
        keys += below(4) == 0 ? " + " + counter() + "'" : "'";
        if (below(2) == 0) keys += ", 'preconditions': ['" + condition() + "']";
        keys += ", 'effects': ['n" + std::to_string(first) + (number < counters ? " += 1" : " = 2") + "'";
        if (below(3) == 0) {
            keys += ", 'n" + std::to_string((first + 1 + below(counters - 1)) % counters);
            keys += changes[static_cast<std::size_t>(below(5))] + std::string("'");
        }
        const auto uses = static_cast<std::size_t>(below(7));
        return {keys + "]", uses < channels.size() ? ", 'uses': [" + std::string(channels[uses]) + "]" : ""};
    }

    std::mt19937 random_;
    std::string facts_;
    std::vector<std::pair<std::string, std::string>> actions_;
    std::string top_;
    std::string lower_;
};

struct Errand {
    int ticks = 0;
    double cost = 0;
    std::vector<double> facts;
    int plans = 0;
    bool overlapped = false;
};

/// Runs until the top goal is met. Its cost is that of the top goal's actions, each from the state as it starts.
std::optional<Errand> run_errand(const std::string& file) {
    Rig rig(file);
    const Domain domain = rig.agent.domain();
    Errand errand;
    for (std::size_t i = 0; i < domain.actions().size(); ++i) {
        const ActionInfo& action = domain.actions()[i];
        const auto note_cost = [&](ActionContext& context) {
            for (std::size_t run = 0; run < rig.agent.running_count(); ++run) {
                const RunningAction one = rig.agent.running(run);
                if (one.serial() == context.serial() && one.goal().goal == rig.goal("top"))
                    errand.cost += action.cost.evaluate(rig.agent.state());
            }
        };
        rig.agent.on(action.name, Strategy{.start = note_cost});
    }
    for (; !domain.met(rig.goal("top"), rig.agent.state()); ++errand.ticks) {
        if (errand.ticks == 100) return std::nullopt;
        rig.run();
        errand.overlapped = errand.overlapped || rig.agent.running_count() > 1;
    }
    for (std::size_t i = 0; i < domain.facts().size(); ++i) errand.facts.push_back(rig.agent.get(FactId(i)));
    errand.plans = rig.count("plan top");
    return errand;
}

TEST(RandomChannels, EarlyStepsGiveTheSamePlanCostAndOutcomeNoLater) {
    int sooner = 0;
    for (unsigned seed = 0; seed < 400; ++seed) {
        const Juggler juggler(seed);
        const auto in_turn = run_errand(juggler.file(Juggler::Goals::one, false));
        if (!in_turn) continue;
        const auto at_once = run_errand(juggler.file(Juggler::Goals::one, true));
        ASSERT_TRUE(at_once) << seed;
        ASSERT_EQ(at_once->facts, in_turn->facts) << seed;
        ASSERT_EQ(at_once->cost, in_turn->cost) << seed;
        ASSERT_EQ(at_once->plans, 1) << seed;
        ASSERT_LE(at_once->ticks, in_turn->ticks) << seed;
        sooner += at_once->ticks < in_turn->ticks ? 1 : 0;
    }
    EXPECT_GT(sooner, 100);
}

TEST(RandomChannels, LowerGoalsNeverKeepTheTopOneFromBeingMet) {
    int overlaps = 0;
    for (unsigned seed = 0; seed < 400; ++seed) {
        const Juggler juggler(seed);
        const auto alone = run_errand(juggler.file(Juggler::Goals::one, false));
        if (!alone) continue;
        const auto busy = run_errand(juggler.file(Juggler::Goals::all, true));
        ASSERT_TRUE(busy) << seed << ' ' << juggler.file(Juggler::Goals::all, true);
        // A lower goal may open a cheaper way, which is not always a quicker one.
        ASSERT_TRUE(busy->plans > 1 || (busy->ticks <= alone->ticks && busy->cost <= alone->cost)) << seed;
        overlaps += busy->overlapped ? 1 : 0;
    }
    EXPECT_GT(overlaps, 200);
}

void expect_no_clash(const Agent& agent) {
    const auto uses = [&](std::size_t run) { return agent.domain()[agent.running(run).action()].uses; };
    for (std::size_t one = 0; one < agent.running_count(); ++one) {
        for (std::size_t other = 0; other < agent.running_count(); ++other)
            EXPECT_TRUE(one == other || !(overlap(uses(one), uses(other)) || uses(one) == Channels::whole_agent));
    }
}

/// Checks each start and stop against those before it.
class Umpire : public Host {
public:
    void start(ActionContext& context) override {
        expect_no_clash(context.agent());
        EXPECT_GT(context.serial(), last_serial_);
        last_serial_ = context.serial();
        overlaps += live.empty() ? 0 : 1;
        live.insert(context.serial());
    }
    Progress run(ActionContext& context) override {
        EXPECT_TRUE(live.contains(context.serial()));
        const std::uint32_t lot = context.serial() * 7 + static_cast<std::uint32_t>(context.elapsed() * 10);
        if (lot % 11 == 0) context.commit();
        if (lot % 13 == 0) context.lock();
        return lot % 29 == 0 ? failed : context.run_unbound();
    }
    void stop(ActionContext& context, Ending /*ending*/) override { EXPECT_EQ(live.erase(context.serial()), 1U); }

    std::set<std::uint32_t> live;
    int overlaps = 0;

private:
    std::uint32_t last_serial_ = 0;
};

void meddle(Agent& agent, Umpire& umpire, unsigned lot, const std::array<Blueprint, 2>& builds) {
    constexpr std::array controllers{ControllerKind::planner, ControllerKind::planner, ControllerKind::priority,
                                     ControllerKind::player};
    const std::size_t which = lot / 40;
    switch (lot % 40) {
        case 0: return agent.halt(&umpire);
        case 1: return agent.set_controller(controllers[which % 4]);
        case 2: return agent.adopt(builds[which % 2], &umpire);
        case 3: return void(agent.enable(ActionId(which % 9), which % 2 == 0));
        case 4: return agent.set_active(which % 8 != 0);
        default: break;
    }
    if (lot % 40 < 12) agent.set(FactId(which % 5), static_cast<double>(which / 5 % 4));
    if (lot % 40 > 20 && agent.controller() == ControllerKind::player) agent.request(ActionId(which % 9));
}

TEST(RandomChannels, EachStartHasOneStopAndNoChannelTwoRunsAndASaveGoesOnAlike) {
    int overlaps = 0;
    for (unsigned seed = 0; seed < 120 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Juggler juggler(seed);
        const std::map<int, std::string> quirks{{0, ", 'interruptible': false"},
                                                {2, ", 'cooldown': 0.4"},
                                                {3, ", 'while': ['" + juggler.counter() + " < 3']"}};
        const std::array builds{Blueprint(domain_of(juggler.file(Juggler::Goals::all, true, quirks))),
                                Blueprint(domain_of(Juggler(seed + seed % 2).file(Juggler::Goals::all, seed % 3 > 0)))};
        Agent agent(builds[0]);
        Umpire umpire;
        for (int tick = 0; tick < 150 && !HasFailure(); ++tick) {
            meddle(agent, umpire, static_cast<unsigned>(juggler.below(100'000)), builds);
            Agent twin(agent.blueprint());
            ASSERT_EQ(refusal(restore(twin, *save(agent))), "accepted");
            Umpire twins_umpire = umpire;
            agent.tick(step, &umpire);
            twin.tick(step, &twins_umpire);
            ASSERT_EQ(twin.hash(), agent.hash()) << tick;
            expect_no_clash(agent);
            ASSERT_EQ(agent.running_count(), umpire.live.size());
        }
        agent.halt(&umpire);
        EXPECT_TRUE(umpire.live.empty());
        overlaps += umpire.overlaps;
    }
    EXPECT_GT(overlaps, 500);
}

}  // namespace
}  // namespace ploy::agent_test
