#include <algorithm>
#include <array>

#include "body_system.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/detail/jobs.hpp"

// The order of a step, and how its work is shared among threads.
namespace ploy::body {
namespace {

using ploy::detail::cache_line;
using ploy::detail::MindPhase;
using ploy::detail::prefetch;
using ploy::detail::Zones;
using Next = Turn::Next;

/// Enough for one job to be worth handing to another thread.
constexpr std::size_t least_actors_per_job = 64;

/// Lets go of the minds, even if the game's code throws.
struct MindsCloser {
    ploy::detail::SplitTick& minds;
    ~MindsCloser() { minds.close(); }
};

bool has_to_act(const Turn& turn) { return turn.next < Next::follow_up; }

}  // namespace

void BodySystem::set_scene(const Surroundings& world, float dt) {
    paths.survey(world);
    setting_.emplace(Setting{.world = world,
                             .dt = dt,
                             .obstacles = &paths.obstacles(),
                             .is_open_ground = world.obstacles().empty() && !world.paths()});
}

Result<> BodySystem::refuse(std::span<Actor* const> actors, const Result<>& why) {
    for (Actor* actor : actors) {
        if (actor) ploy::detail::noted(actor->mind(), why);
    }
    eventful.clear();
    return why;
}

Result<> BodySystem::step(std::span<Actor* const> actors, const Surroundings& world, float dt, Things* things) {
    set_scene(world, dt);
    things_ = things;
    widest_ = -1;
    jobs_ = ploy::detail::job_count(minds.options.parallel_for, actors.size(), least_actors_per_job);
    notes_.resize(std::max(notes_.size(), jobs_));
    for (Notes& notes : notes_) {
        notes.waiting.clear();
        notes.eventful.clear();
        notes.largest_radius = 0;
    }
    eventful.clear();
    if (Result<> opened = minds.open(actors.size(), jobs_, dt, *this); !opened) return refuse(actors, opened);
    const MindsCloser closer{minds};

    Diagnostics faults;
    admit(actors, faults);
    remove_wrecks_from_things();
    sound_footsteps();
    run_batches(Batch::Phase::before_thinking);
    start_all();
    const Result<> decided = decide_in_turn();
    go_on_waiting();
    const Result<> acted = act_in_turn();
    go_on_waiting();
    meet_others();
    go_on_waiting();
    move_in_batches();
    close_step(actors, faults);
    for (const Result<>* phase : {&decided, &acted})
        faults.insert(faults.end(), phase->error().diagnostics.begin(), phase->error().diagnostics.end());
    return Error(std::move(faults));
}

void BodySystem::in_jobs(std::size_t count, FunctionRef<void(std::size_t, std::size_t, std::size_t)> work) {
    const ParallelFor& parallel_for = minds.options.parallel_for;
    ploy::detail::share_out(parallel_for, ploy::detail::job_count(parallel_for, count, least_actors_per_job), count,
                            work);
}

void BodySystem::in_groups(FunctionRef<bool(const SpeciesData&)> wanted,
                           FunctionRef<void(const Group&, std::span<Member>)> work) {
    if (!roster_.has(wanted)) return;
    in_jobs(roster_.members().size(), [&](std::size_t job, std::size_t first, std::size_t end) {
        Zones zones(minds.options.profiler);
        std::array<Turn, Cohort::most> turns;
        for (const Roster::Kind& kind : roster_.kinds()) {
            if (!wanted(kind.species.data())) continue;
            const std::size_t last = std::min(end, kind.end);
            for (std::size_t next = std::max(first, kind.first); next < last; next += turns.size()) {
                const std::span<Member> members = roster_.members().subspan(next, std::min(turns.size(), last - next));
                for (std::size_t i = 0; i < members.size(); ++i) turns[i].begin(members[i]);
                work({std::span(turns).first(members.size()), kind.species.data(), minds.lane(job), notes_[job], zones},
                     members);
            }
        }
    });
}

void BodySystem::prepare(Member& member, Notes& notes) const {
    Actor& actor = *member.actor;
    const StageState& state = actor.stage_state();
    if (state.annotating) actor.physique().aftermath.edit().annotations.clear();
    if (!state.placed) Stage::place(actor, setting_->world, setting_->dt);
    note_wreck(member, notes);
}

void BodySystem::note_wreck(Member& member, Notes& notes) {
    if (member.actor->physique().destroyed == (member.is_wreck != 0)) return;
    member.is_wreck ^= 1U;
    notes.are_batches_stale = notes.are_batches_stale || !member.actor->species().data().batches.empty();
}

bool BodySystem::readmit(std::span<Actor* const> actors) {
    if (!roster_.may_be_of(actors)) return false;
    std::atomic<bool> is_same = true;
    const std::span<Member> members = roster_.members();
    in_jobs(members.size(), [&](std::size_t job, std::size_t first, std::size_t end) {
        constexpr std::size_t ahead = 16;
        const Zones zones(minds.options.profiler, TickPhase::scene);
        auto kind = std::ranges::upper_bound(roster_.kinds(), first, {}, &Roster::Kind::end);
        for (std::size_t i = first; i < end; ++i) {
            if (i == kind->end) ++kind;
            if (i + 2 * ahead < end) {
                prefetch(members[i + 2 * ahead].actor, 5 * cache_line);
                if (const Actor* soon = actors[members[i + ahead].position])
                    prefetch(soon->mind().core(), 2 * cache_line);
            }
            if (!Roster::still_fits(members[i], *kind, actors)) return void(is_same = false);
            prepare(members[i], notes_[job]);
        }
    });
    return is_same;
}

void BodySystem::admit(std::span<Actor* const> actors, Diagnostics& faults) {
    if (readmit(actors)) return;
    Zones zones(minds.options.profiler, TickPhase::scene);
    roster_.assign(actors, Roster::Purpose::step, faults);
    notes_[0].are_batches_stale = true;
    for (const std::uint32_t position : roster_.gaps()) {
        if (!actors[position]) continue;
        forget_last_step(*actors[position]);
        actors[position]->physique().attacks.clear();
    }
    zones.leave();
    in_jobs(roster_.members().size(), [this](std::size_t job, std::size_t first, std::size_t end) {
        const Zones own(minds.options.profiler, TickPhase::scene);
        for (Member& member : roster_.members().subspan(first, end - first)) prepare(member, notes_[job]);
    });
}

void BodySystem::remove_wrecks_from_things() {
    const auto is_thing = [](const SpeciesData& species) { return species.is_thing; };
    in_groups(is_thing, [this](const Group& group, std::span<Member> members) {
        group.zones.enter(TickPhase::sense, group.species.name);
        for (Member& member : members) {
            wake(*member.actor, group.species);
            note_wreck(member, group.notes);
        }
    });
    if (!things_) return;
    for (Actor* actor : roster_.pick(is_thing)) {
        const Physique& self = actor->physique();
        const Thing thing = to_thing(self.handle);
        if (self.destroyed && things_->contains(thing)) things_->remove(thing);
        actor->mind().set_thing(self.destroyed ? Thing::none : thing);
    }
}

void BodySystem::run_batches(Batch::Phase phase) {
    if (std::ranges::any_of(notes_, &Notes::are_batches_stale)) batches_.fill(roster_);
    for (Notes& notes : notes_) notes.are_batches_stale = false;
    batches_.run(phase, *setting_, minds.options);
}

void BodySystem::start(const Group& group, std::span<Member> members) {
    const SpeciesData& species = group.species;
    const Member* const end = roster_.members().data() + roster_.members().size();
    const auto ahead = [end](const Member& member, std::size_t count) {
        return (&member + std::min<std::size_t>(count, static_cast<std::size_t>(end - &member) - 1))->actor;
    };
    group.zones.enter(TickPhase::sense, species.name);
    for (Member& member : members) {
        prefetch(ahead(member, 16), sizeof(Actor));
        const auto* core = ahead(member, 8)->mind().core();
        species.has_places ? prefetch(core, ploy::detail::core_bytes) : prefetch(core, ploy::detail::quiet_bytes);
        Actor& actor = *member.actor;
        prefetch(actor.physique().cells.data());
        if (!species.is_thing) wake(actor, species);
        note_wreck(member, group.notes);
        group.notes.largest_radius = std::max(group.notes.largest_radius, actor.physique().body.radius);
        if (species.has_senses) sense(actor, species);
        if (species.has_places) ploy::detail::prefetch_places(actor.mind());
    }
    group.zones.enter(TickPhase::decide, species.name);
    for (Turn& turn : group.turns) {
        turn.mind = decide_alone(group.lane, turn.actor->mind());
        if (turn.mind == MindPhase::decided) turn.next = Next::run;
    }
    go_on(group);
    for (const Turn& turn : group.turns) {
        if (turn.next != Next::nothing) group.notes.waiting.push_back(turn);
    }
}

void BodySystem::start_all() {
    in_groups([](const SpeciesData&) { return true; },
              [this](const Group& group, std::span<Member> members) { start(group, members); });
    waiting_.clear();
    for (const Notes& notes : notes_) waiting_.insert(waiting_.end(), notes.waiting.begin(), notes.waiting.end());
    if (!std::ranges::is_sorted(waiting_, {}, &Turn::position)) std::ranges::sort(waiting_, {}, &Turn::position);
}

void BodySystem::go_on(const Group& group) {
    group.zones.enter(TickPhase::act, group.species.name);
    run_strategies(group);
    for (Turn& turn : group.turns) {
        if (turn.next == Next::report && !group.species.has_channels &&
            act_alone(group.lane, turn.actor->mind(), turn.position, turn.report ? &*turn.report : nullptr))
            turn.next = Next::follow_up;
        if (turn.next == Next::follow_up) follow_up(turn);
    }
    group.zones.enter(TickPhase::move, group.species.name);
    steer(group);
}

void BodySystem::go_on_waiting() {
    in_jobs(waiting_.size(), [this](std::size_t job, std::size_t first, std::size_t end) {
        Zones zones(minds.options.profiler);
        while (first < end) {
            const SpeciesData& species = waiting_[first].actor->species().data();
            std::size_t count = 0;
            for (; count < Cohort::most && first + count < end; ++count) {
                Turn& turn = waiting_[first + count];
                if (first + count + 8 < end) prefetch(waiting_[first + count + 8].actor, sizeof(Actor));
                if (&turn.actor->species().data() != &species) break;
                prefetch(turn.actor->mind().core(), ploy::detail::quiet_bytes);
            }
            const Group group{std::span(waiting_).subspan(first, count), species, minds.lane(job), notes_[job], zones};
            for (Turn& turn : group.turns) {
                if (turn.next != Next::decide) continue;
                zones.enter(TickPhase::decide, species.name);
                if (turn.mind != MindPhase::decided) choose_alone(group.lane, turn.actor->mind());
                turn.next = Next::run;
            }
            go_on(group);
            first += count;
        }
    });
    std::erase_if(waiting_, [](const Turn& turn) { return turn.next == Next::nothing; });
}

Result<> BodySystem::decide_in_turn() {
    undecided_.clear();
    for (Turn& turn : waiting_) {
        if (has_to_act(turn)) undecided_.push_back({&turn.actor->mind(), turn.position, &turn.mind});
    }
    Result<> decided = minds.decide(undecided_);
    for (Turn& turn : waiting_) {
        if (has_to_act(turn) && turn.mind == MindPhase::skipped) turn.next = Next::move;
    }
    return decided;
}

Result<> BodySystem::act_in_turn() {
    deeds_.taken.clear();
    reporters_.clear();
    reports_.clear();
    side_reports_.clear();
    Zones zones(minds.options.profiler);
    for (Turn& turn : waiting_) {
        if (!has_to_act(turn)) continue;
        const SpeciesData& species = turn.actor->species().data();
        zones.enter(TickPhase::act, species.name);
        if (turn.next == Next::run_in_turn) {
            Deeds deeds{deeds_};
            run_strategy(turn, species.bindings[*turn.actor->stage_state().binding], &deeds);
        }
        if (species.has_channels) run_gestures(turn, reporters_.size());
        reporters_.push_back(&turn.actor->mind());
        reports_.push_back(turn.report);
        turn.next = Next::follow_up;
    }
    zones.leave();
    return minds.act(reporters_, reports_, side_reports_);
}

void BodySystem::meet_others() {
    const Zones zones(minds.options.profiler, TickPhase::paths);
    for (Turn& turn : waiting_) {
        Actor& actor = *turn.actor;
        turn.next = Next::move;
        if (!actor.physique().aftermath->heals.empty()) apply_heals(actor);
        if (actor.stage_state().inactive) continue;
        traffic_.consider(actor);
        if (actor.physique().journey.detour->route.status == Route::Status::asked) paths.add(actor);
    }
    const float largest_radius = std::ranges::max_element(notes_, {}, &Notes::largest_radius)->largest_radius;
    traffic_.direct({roster_, setting_->world, paths.obstacles(), setting_->dt, largest_radius});
    paths.serve(setting_->world, setting_->dt);
}

void BodySystem::move_in_batches() {
    const auto for_all_that_wait = [this](void (BodySystem::*phase)(const Group&) const) {
        in_groups([](const SpeciesData& species) { return species.moves_in_batch; },
                  [&](const Group& group, std::span<Member> /*members*/) {
                      group.zones.enter(TickPhase::move, group.species.name);
                      for (Turn& turn : group.turns) {
                          prefetch(turn.actor, sizeof(Actor));
                          turn.next = Next::move;
                      }
                      (this->*phase)(group);
                  });
    };
    run_batches(Batch::Phase::before_moving);
    for_all_that_wait(&BodySystem::move);
    run_batches(Batch::Phase::after_moving);
    for_all_that_wait(&BodySystem::settle);
}

void BodySystem::close_step(std::span<Actor* const> actors, Diagnostics& faults) {
    for (const Notes& notes : notes_) eventful.insert(eventful.end(), notes.eventful.begin(), notes.eventful.end());
    std::ranges::sort(eventful);
    eventful.erase(std::ranges::unique(eventful).begin(), eventful.end());
    for (const std::size_t position : eventful) {
        if (const char* fault = std::exchange(actors[position]->stage_state().fault, nullptr))
            report_fault(*actors[position], "ignored a value", fault, faults);
    }
}

}  // namespace ploy::body
