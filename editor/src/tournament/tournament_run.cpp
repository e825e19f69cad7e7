#include "tournament/tournament_run.hpp"

#include <QThread>
#include <algorithm>
#include <atomic>

#include "document/strings.hpp"

namespace ploy::editor {

struct TournamentRun::Work {
    std::uint64_t fights = 0;
    std::atomic<std::uint64_t> next_seed = 0;
    std::atomic<bool> cancelled = false;
};

namespace {

FightResult result_of(const sim::Standings& fight) {
    FightResult result{fight.seeds.front().first, fight.seconds(fight.ticks)};
    for (std::size_t i = 0; i < fight.builds.size(); ++i) {
        if (fight.builds[i].fights > 0) result.entrants.push_back(i);
        if (fight.builds[i].wins > 0) result.winner = i;
    }
    for (std::size_t i = 0; i < fight.flagged.size(); ++i) {
        if (fight.flagged[i].fights > 0) result.flags.push_back(static_cast<sim::Flag>(i));
    }
    return result;
}

}  // namespace

TournamentRun::~TournamentRun() {
    if (work_) work_->cancelled = true;
    pool_.waitForDone();
}

void TournamentRun::start(const TournamentOptions& options, std::uint64_t fights) {
    clear();
    planned_ = fights;
    played_ = session_.document().shared_model();
    work_ = std::make_shared<Work>();
    work_->fights = fights;
    pool_.start([this, work = work_, document = played_, options] {
        auto loaded = Tournament::load(*document, options);
        if (!loaded) return deliver(work, [this, error = loaded.error()] { give_up(error); });
        const auto tournament = std::make_shared<const Tournament>(*std::move(loaded));
        deliver(work, [this, tournament] { tournament_ = tournament; });
        // One core is left for the window, and for its plans.
        for (int helper = 2; helper < QThread::idealThreadCount(); ++helper) {
            pool_.start([this, work, tournament] { play(work, tournament); });
        }
        play(work, tournament);
    });
    Q_EMIT changed();
}

void TournamentRun::cancel() {
    if (work_) std::exchange(work_, nullptr)->cancelled = true;
    Q_EMIT changed();
}

void TournamentRun::clear() {
    played_.reset();
    tournament_.reset();
    planned_ = 0;
    failure_.clear();
    standings_.reset();
    results_.clear();
    cancel();
}

void TournamentRun::play(const std::shared_ptr<Work>& work, const std::shared_ptr<const Tournament>& tournament) {
    for (std::uint64_t seed = work->next_seed++; seed < work->fights && !work->cancelled; seed = work->next_seed++) {
        deliver(work, [this, fight = tournament->play({seed, seed})] { add_result(fight); });
    }
}

void TournamentRun::deliver(const std::shared_ptr<Work>& work, std::function<void()> receive) {
    const auto if_wanted = [work, receive = std::move(receive)] {
        if (!work->cancelled) receive();
    };
    QMetaObject::invokeMethod(this, if_wanted, Qt::QueuedConnection);
}

void TournamentRun::add_result(const Result<sim::Standings>& fight) {
    if (!fight) return give_up(fight.error());
    if (!standings_) {
        standings_ = *fight;
    } else if (const auto merged = standings_->merge(*fight); !merged) {
        return give_up(merged.error());
    }
    FightResult result = result_of(*fight);
    const auto place = std::ranges::upper_bound(results_, result.seed, {}, &FightResult::seed);
    results_.insert(place, std::move(result));
    if (results_.size() == planned_) work_.reset();
    Q_EMIT changed();
}

void TournamentRun::give_up(const Error& error) {
    failure_ = qt(error.diagnostics.front().message);
    cancel();
}

}  // namespace ploy::editor
