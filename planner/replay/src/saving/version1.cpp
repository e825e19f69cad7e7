#include "saving/label.hpp"

#include <cmath>

#include "counterparts.hpp"

namespace ploy::detail {
namespace {

/// One count that holds a flag in each bit.
struct Version1Flags {
    std::uint64_t bits = 0;
    bool operator[](unsigned position) const { return (bits >> position & 1U) != 0; }
};

/// Reads a save in its own order, and writes each value as a field. What belongs to a field that comes later is kept
/// in a member meanwhile. A choice is written as its position. Most checks are left to the reader of version 2.
class Version1Migration {
public:
    Version1Migration(Input& in, Archive& out) : in_(in), out_(out), domain_(out.domain()) {}

    void migrate() {
        out_.field("agent", [&] { agent(); });
        std::vector<std::uint64_t> words;
        repeat([&] { words.push_back(in_.count()); });
        if (!words.empty()) out_.field("body", [&] { out_("version1", words); });
        if (in_.left() > 0) in_.fail("there are bytes after its end");
    }

private:
    struct GoalRecord {
        std::uint64_t held = 0;
        GoalId undone_by;
        std::uint64_t standing = 0;
        std::uint64_t answer = 0;
        Version1Flags flags;
    };
    struct Thought {
        Version1Flags flags;
        std::uint64_t cancel_cause = 0;
        GoalId goal;
        GoalId announced;
        std::uint64_t waited = 0;
        double wake_at = 0;
        double drift_allowed_at = 0;
        double exhausted_until = 0;
    };
    struct Run {
        Version1Flags flags;
        ActionId action;
        double elapsed = 0;
        double worked = 0;
        double cost = 0;
        std::string state;
    };

    template <class T>
    void put(std::string_view name, T item) {
        out_(name, item);
    }
    void put_value(std::string_view name, FactId fact, double value) { out_.fact_value(name, fact, value); }
    /// Names each bit from the lowest. One with an empty name is left out.
    void put_flags(Version1Flags given, std::initializer_list<std::string_view> names) {
        for (unsigned bit = 0; bit < names.size(); ++bit) {
            if (!names.begin()[bit].empty()) put(names.begin()[bit], given[bit]);
        }
    }
    /// For each item of a list, until the first fault.
    template <class Read>
    void repeat(const Read& read) {
        for (std::size_t left = in_.length(); left > 0 && in_.ok(); --left) read();
    }
    template <class Read>
    void list(std::string_view name, const Read& read) {
        out_.field(name, [&] { repeat([&] { out_.block(read); }); });
    }
    Version1Flags flags() { return {in_.count()}; }
    ActionId action() { return in_.id<ActionId>(domain_.actions().size()); }
    GoalId goal() { return in_.id<GoalId>(domain_.goals().size()); }
    Thing thing() { return Thing{in_.count() - 1}; }
    Point point() { return {in_.number(), in_.number(), in_.number()}; }
    Place place() {
        constexpr std::array statuses{Place::Status::unknown, Place::Status::at_position, Place::Status::missing};
        return {statuses[in_.below(statuses.size(), "it holds a choice that does not exist")], point()};
    }
    double value_of(const FactInfo& fact) {
        const double value = in_.finite();
        if (fact.type != model::FactType::enumeration) return fit_value(fact, value, {}).value_or(0);
        if (value >= 0 && value < static_cast<double>(fact.values.size())) return std::floor(value);
        in_.fail("a fact has a value that it cannot hold");
        return 0;
    }
    State state() {
        State read = domain_.initial_state();
        for (std::size_t index = 0; index < domain_.facts().size(); ++index) {
            const FactInfo& fact = domain_.facts()[index];
            if (fact.writable()) domain_.set(read, FactId(index), value_of(fact));
        }
        return read;
    }

    void agent() {
        put("time", in_.number());
        const double request_expires = in_.number();
        put("thing", thing());
        out_.field("controls", [&] { controls(request_expires); });
        counters_ = {in_.count(), in_.count()};
        state_ = state();
        has_ = flags();
        seen_ = has_[0] ? state() : state_;
        for (std::size_t left = domain_.goals().size(); left > 0; --left) {
            goals_.push_back({in_.count(), goal(), in_.count(), in_.count(), flags()});
        }
        thought_ = {flags(), in_.count(), goal(), goal(), in_.count(), in_.number(), in_.number(), in_.number()};
        repeat([&] { plan_.push_back(action()); });
        if (has_[1]) run_ = {flags(), action(), in_.number(), in_.number(), in_.number(), std::string(in_.text())};
        out_.field("facts", [&] { facts(); });
        if (has_[2]) {
            out_.field("targets", [&] { targets(); });
            out_.field("history", [&] { history(); });
        }
        out_.field("channel", [&] { channel(); });
        out_.field("planner", [&] { planner(); });
        out_.field("events", [&] { list("pending", [&] { event(); }); });
    }

    void controls(double request_expires) {
        put("request_expires", request_expires);
        put("chosen", in_.count());
        put("in_charge", in_.count());
        basics_ = flags();
        put_flags(basics_, {"overrides_file", "active", "", "halt_due", "cancel_requested"});
        put("requested", action());
    }

    void facts() {
        out_("state", state_);
        out_.by_name<SlotId>("health", has_[2] ? domain_.slots().size() : 0, [&](SlotId slot) {
            put("left", in_.number());
            put("full", in_.number());
            put_value("state", domain_[slot].fact, domain_.get(state_, domain_[slot].fact));
        });
    }

    void targets() {
        put("position", point());
        out_.by_name<TargetId>("targets", domain_.targets().size(), [&](TargetId id) {
            put("place", place());
            const Thing what = thing();
            if (id == domain_[run_.action].target) run_thing_ = what;
            put("thing", what);
            const Version1Flags target = flags();
            put("stranded", target[0]);
            put("claim", target[2] ? 2 : int{target[1]});
        });
    }

    void overlay() {
        list("overlay", [&] {
            put("action", action());
            put_flags(flags(), {"enabled", "ruled"});
            put("scale", in_.number());
            put("extra", in_.number());
        });
    }

    void record() {
        put("action", action());
        const Version1Flags record = flags();
        put_flags(record, {"disabled", "", "unsustained", "fault_reported"});
        const GoalId failed_goal = goal();
        put("ready_at", in_.number());
        const double until = in_.number();
        put("tries", in_.count());
        out_.field("back_off", [&] {
            put("active", record[1]);
            put("goal", failed_goal);
            put("until", until);
            put("failures", in_.count());
        });
    }

    void history() {
        overlay();
        list("records", [&] { record(); });
        if (flags()[0]) weights_.resize(goals_.size());
        for (GoalWeight& weight : weights_) weight = {in_.number(), in_.number()};
        out_.field("predictions", [&] {
            out_.field("finished", [&] { put("action", action()); });
            list("entries", [&] {
                const Result<FactId> fact = domain_.find_fact(in_.text());
                if (!fact) return in_.fail("it predicts a fact that does not exist");
                put("fact", *fact);
                put_value("before", *fact, value_of(domain_[*fact]));
                put_value("after", *fact, value_of(domain_[*fact]));
            });
        });
    }

    void channel() {
        put("disturbed", basics_[2]);
        put("has_idled", basics_[5]);
        if (!has_[1]) return;
        put("phase", run_.action.valid() ? 2 : 1);
        put("effects", run_.flags[3] ? 2 : int{run_.flags[0]});
        put("sustain", run_.flags[5] ? 1 + int{run_.flags[6]} : 0);
        put("target_lost", run_.flags[2]);
        out_.field("step", [&] {
            put("action", run_.action);
            put("thing", run_.flags[2] ? Thing::none : run_thing_);
        });
        put("elapsed", run_.elapsed);
        put("worked", run_.worked);
        put("cost", run_.cost);
        put("state", run_.state);
    }

    void planner() {
        const Version1Flags is = thought_.flags;
        put("round", is[1] ? 1 + int{is[9]} : 3 * int{is[2]});
        put("assumed_finish", is[8]);
        put("waited", thought_.waited);
        put("searches", counters_[0]);
        put("nodes", counters_[1]);
        out_.field("plan", [&] {
            put("steps", plan_);
            put("unannounced", is[3]);
            put("works", is[4]);
            put("started", run_.flags[1]);
            put("cancel_cause", thought_.cancel_cause);
        });
        if (has_[3]) out_.field("search", [&] { search(); });
        out_.field("goals", [&] { goals(); });
    }

    void search() {
        searching_ = goal();
        put("goal", searching_);
        put("from", thought_.flags[7] ? 2 : int{thought_.flags[6]});
        put("start", state());
        std::vector<GoalId> held;
        repeat([&] { held.push_back(goal()); });
        put("held", held);
        put("origin", point());
        std::vector<Place> places(domain_.targets().size());
        for (Place& each : places) each = place();
        put("places", places);
        overlay();
        put("max_nodes", in_.count());
        put("weight", in_.number());
        flags();  // Whether it built tables.
        put("spent", in_.count());
    }

    void goals() {
        put("current", thought_.goal);
        put("announced", thought_.announced);
        put("changed", thought_.flags[0]);
        put("plan_unchecked", thought_.flags[5]);
        put("no_plan_reported", thought_.flags[10]);
        put("wake_at", thought_.wake_at);
        put("drift_allowed_at", thought_.drift_allowed_at);
        put("seen", seen_);
        if (thought_.exhausted_until != 0) out_.field("exhausted", [&] { put("until", thought_.exhausted_until); });
        out_.by_name<GoalId>("records", goals_.size(), [&](GoalId id) {
            const GoalRecord& record = goals_[id.index()];
            put("held", record.held);
            put("undone_by", record.undone_by);
            put("standing", record.standing);
            put("answer", id == searching_ ? 3 : record.answer);
            put_flags(record.flags, {"disabled", "stale", "drifted", "reported"});
            put("loop", record.flags[5] ? 2 : int{record.flags[4]});
        });
        out_.by_name<GoalId>("weights", weights_.size(), [&](GoalId id) {
            put("scale", weights_[id.index()].scale);
            put("extra", weights_[id.index()].extra);
        });
    }

    void event() {
        const std::uint64_t kind = in_.count();
        put("kind", kind);
        if (kind == 1) put("action", action());
        if (kind != 0) return;
        const auto slot = in_.id<SlotId>(domain_.slots().size());
        const auto entered = in_.id<EnumValue>(domain_[slot].above.size());
        if (!entered.valid()) return in_.fail("a part or its state is missing");
        put("slot", slot);
        put_value("state", domain_[slot].fact, static_cast<double>(entered.index()));
    }

    Input& in_;
    Archive& out_;
    const Domain& domain_;
    Version1Flags basics_;
    /// Whether it has facts that are yet to be seen, a run, parts or targets, and a paused search.
    Version1Flags has_;
    std::array<std::uint64_t, 2> counters_{};
    State state_;
    State seen_;
    std::vector<GoalRecord> goals_;
    std::vector<GoalWeight> weights_;
    Thought thought_;
    std::vector<ActionId> plan_;
    GoalId searching_;
    Run run_;
    Thing run_thing_ = Thing::none;
};

}  // namespace

SaveLabel read_version1_label(Input& in) {
    SaveLabel label{.refit = {.agent = std::string(in.text())}};
    for (std::size_t left = in.length(); left > 0 && in.ok(); --left) {
        Refit::Fitting& fitting = label.refit.parts.emplace_back();
        fitting.slot = in.text();
        if (in.count() != 0) fitting.part = in.text();
    }
    for (auto* choices : {&label.refit.actions, &label.refit.goals}) {
        for (std::size_t left = in.length(); left > 0 && in.ok(); --left) {
            choices->push_back({std::string(in.text()), in.count() != 0});
        }
    }
    for (std::uint64_t& hash : label.signature.names) hash = in.fixed(sizeof(hash));
    label.signature.tuning = in.fixed(sizeof(label.signature.tuning));
    in.count();  // Whether the tables were built.
    return label;
}

void migrate_version1(Input& in, Archive& out) { Version1Migration(in, out).migrate(); }

}  // namespace ploy::detail
