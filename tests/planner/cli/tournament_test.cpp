#include "planner/cli/command_fixture.hpp"
#include "ploy/json/load.hpp"

namespace ploy::cli {
namespace {

class TournamentCommand : public CommandTest {
protected:
    void SetUp() override {
        for (const std::string name : {"arena.ploy.json", "catalogue.ploy.json", "village.ploy.json"}) {
            write(name, json::read_bytes("samples/" + name).value());
        }
    }

    /// Sends a signal to an endless tournament, as soon as Linux says that it listens for Ctrl-C.
    [[nodiscard]] Outcome interrupted_by(const std::string& signal, const std::string& options) const {
        return ploy("tournament arena.ploy.json --seeds 0..999999999 " + options + R"( &
            while grep -q '^State:.[^Z]' /proc/$!/status &&
                  ! { [ /proc/$!/exe -ef "$ploy" ] && grep -q '^SigCgt:.*[2367abef]$' /proc/$!/status; }; do :; done
            kill -)" +
                    signal + " $!; wait $!");
    }
};

TEST_F(TournamentCommand, ItsSamplesAreCleanCanonicalAndPassTheirChecks) {
    for (const std::string command : {"check --strict", "format --check", "test"}) {
        const Outcome run = ploy(command + " *.ploy.json");
        EXPECT_EQ(run.status, 0) << run.out << run.err;
    }
}

TEST_F(TournamentCommand, PlaysTheFilesOwnAgentsAndPrintsATable) {
    const Outcome run = ploy("tournament arena.ploy.json --seeds 0..6");
    EXPECT_EQ(run.err, "") << "no progress bar off a terminal";
    for (const char* part : {"7 fights", "95% interval", "tinker", "broke first", "never used"})
        EXPECT_TRUE(has(run.out, part));
    EXPECT_FALSE(has(run.out, "trainer"));
}

TEST_F(TournamentCommand, MergedRangesEqualOneRun) {
    write("a.json", ploy("tournament arena.ploy.json --seeds 0..3 --json --threads 1").out);
    write("b.json", ploy("tournament arena.ploy.json --seeds 4..9 --json --threads 3").out);
    const Outcome whole = ploy("tournament arena.ploy.json --seeds 0..9 --csv");
    EXPECT_TRUE(has(whole.out, "\r\n,fights,,10\r\n"));
    EXPECT_EQ(ploy("tournament --merge b.json a.json --csv").out, whole.out);
    EXPECT_TRUE(has(ploy("tournament --merge a.json a.json").err, "a.json: seed 0 would count twice"));
    EXPECT_TRUE(has(ploy("tournament --merge arena.ploy.json").err, "not a tournament's results"));
}

TEST_F(TournamentCommand, AnInterruptedOneGivesItsFightsSoFarWhichMergeWithTheRest) {
    const Outcome run = interrupted_by("INT", "--json --threads 1");
    ASSERT_EQ(run.status, 130) << run.err;
    EXPECT_EQ(run.json()["cut_short"], Value(true));
    const std::string next = std::to_string(static_cast<int>(run.json()["fights"].number()));
    EXPECT_TRUE(has(run.err, "cut short after " + next + " of 1000000000 fights"));
    EXPECT_TRUE(has(run.err, "--seeds " + next + "..999999999"));

    write("first.json", run.out);
    write("next.json", ploy("tournament arena.ploy.json --json --seeds " + next + ".." + next).out);
    EXPECT_EQ(ploy("tournament --merge first.json next.json --json").out,
              ploy("tournament arena.ploy.json --json --seeds 0.." + next).out);
}

TEST_F(TournamentCommand, TablesAndCsvSayThatTheyWereCutShort) {
    const Outcome tables = interrupted_by("INT", "--threads 2");
    EXPECT_TRUE(has(tables.out, "cut short"));
    EXPECT_TRUE(has(tables.out, "95% interval"));
    EXPECT_TRUE(has(interrupted_by("TERM", "--csv").out, "\r\n,cut_short,,1\r\n"));
}

TEST_F(TournamentCommand, TheSampleCountsItsRobotsRightly) {
    const json::LoadedFile arena = json::load_file("samples/arena.ploy.json");
    EXPECT_EQ(arena.document.agents.size(), 8U);
    EXPECT_TRUE(arena.document.notes.description.starts_with("Eight robots"));
}

TEST_F(TournamentCommand, TheManualHasEveryKeyOfItsJson) {
    const std::string manual = json::read_bytes("docs/robots.md").value();
    const Value all = ploy("tournament arena.ploy.json --seeds 0..1 --json").json();
    for (const Value* object : {&all, &all["seeds"].items().at(0), &all["flagged"], &all["builds"].items().at(0)}) {
        for (const Member& member : object->members()) EXPECT_TRUE(has(manual, '`' + member.key + '`'));
    }
}

TEST_F(TournamentCommand, ReplaysOneFight) {
    const Value played = ploy("tournament arena.ploy.json --seeds 17..17 --json").json();
    EXPECT_EQ(ploy("tournament arena.ploy.json --replay 17 --json --trace t.jsonl").json()["ticks"], played["ticks"]);
    EXPECT_TRUE(has(read("t.jsonl"), "\"hit\""));

    const Value replayed = ploy("tournament arena.ploy.json --replay 17 --json --save fight.json").json();
    EXPECT_EQ(ploy("simulate fight.json --seed 17 --json").json()["hash"], replayed["hash"]);
    EXPECT_TRUE(has(read("fight.json"), "\"seed\": 17"));
    EXPECT_TRUE(has(ploy("tournament arena.ploy.json --replay 17 --save arena.ploy.json").err, "exists already"));
}

TEST_F(TournamentCommand, WarnsThatALoneBuildFightsItself) {
    EXPECT_TRUE(has(ploy("tournament arena.ploy.json --seeds 0..1 --build torch").err, "`torch` is the only build"));
}

TEST_F(TournamentCommand, AFreezeIsSeenThroughWhenTheEnemySlipsOutOfRange) {
    EXPECT_EQ(ploy("tournament arena.ploy.json --scene 'team fight' --replay 619 --trace t.jsonl").status, 0);
    EXPECT_TRUE(has(read("t.jsonl"), R"("finish", "action": "body.freeze")"));
    EXPECT_FALSE(has(read("t.jsonl"), R"("body.freeze", "cause": "goal_dropped")"));
}

TEST_F(TournamentCommand, RefusesBadUsage) {
    for (const std::string options :
         {"--seeds 9..1", "--seeds 5", "--json --csv", "--trace t", "--build nobody", "--scene nowhere",
          "--as-written --build torch", "village.ploy.json", "--merge --replay 1"}) {
        const Outcome run = ploy("tournament arena.ploy.json " + options);
        EXPECT_EQ(run.status, 2) << options;
        EXPECT_EQ(run.out, "") << options;
    }
}

}  // namespace
}  // namespace ploy::cli
