#include "search/search_runner.hpp"

#include <QDeadlineTimer>
#include <QElapsedTimer>

#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

constexpr std::size_t waypoint_gap = 500;
constexpr int milliseconds_a_frame = 150;

SearchProgress start_search(const Analysis& answer, GoalId goal, const LatestJob::Ticket& ticket) {
    const Domain& domain = answer.situation->domain;
    // A fight's Domain is left with the tables that its agents have.
    for (bool ready = answer.snapshot != nullptr; !ready && ticket.wanted();) ready = domain.prepare(2000);
    std::vector<GoalId> held;
    for (const explain::GoalFate& above : answer.goals) {
        if (above.goal == goal) break;
        if (above.fate == explain::Fate::held && above.thing == Thing::none) held.push_back(above.goal);
    }
    Query query = answer.query();
    query.goal = goal;
    query.goal_thing = Thing::none;
    query.held = held;
    query.observed = true;
    query.tables = TableUse::if_built;
    return {domain, query};
}

}  // namespace

void SearchRunner::open(std::shared_ptr<const Analysis> answer, GoalId goal) {
    answer_ = std::move(answer);
    goal_ = goal;
    start_ = waypoint_ = nullptr;
    stale_ = true;
    if (answer_) return go_to(target_);
    job_.cancel();
    running_ = false;
    frame_.reset();
    shown_();
}

std::size_t SearchRunner::target() const { return running_ || !frame_ ? target_ : frame_->progress().turns(); }

SearchRunner::Kept SearchRunner::nearest_before(std::size_t turn) const {
    Kept best = start_;
    for (const Kept& kept : {waypoint_, frame_ && !stale_ ? Kept(frame_, &frame_->progress()) : Kept()}) {
        if (kept && kept->turns() <= turn && (!best || kept->turns() > best->turns())) best = kept;
    }
    return best;
}

void SearchRunner::go_to(std::size_t turn) {
    target_ = turn;
    if (!answer_) return;
    running_ = true;
    job_.start([this, turn, answer = answer_, goal = goal_, from = nearest_before(turn), start = start_,
                waypoint = waypoint_, busy = session_.busy_token()](const LatestJob::Ticket& ticket) mutable {
        if (!from) from = start = std::make_shared<const SearchProgress>(start_search(*answer, goal, ticket));
        SearchProgress progress = *from;
        const auto show = [&](SearchProgress state, bool last) {
            auto frame = std::make_shared<const SearchFrame>(answer->situation->domain, std::move(state));
            ticket.deliver([this, frame, start, waypoint, last, busy] {
                frame_ = frame;
                stale_ = false;
                start_ = start;
                waypoint_ = waypoint;
                running_ = !last;
                shown_();
            });
        };
        for (QDeadlineTimer next(milliseconds_a_frame); progress.turns() < turn && !progress.is_over();) {
            if (!ticket.wanted()) return;
            if (turn - progress.turns() == waypoint_gap) waypoint = std::make_shared<const SearchProgress>(progress);
            progress.take_turn();
            if (!next.hasExpired()) continue;
            // A frame of a large search takes a while to make, and most of the time should go to searching.
            QElapsedTimer making;
            making.start();
            show(progress, false);
            next.setRemainingTime(std::max<qint64>(milliseconds_a_frame, 3 * making.elapsed()));
        }
        show(std::move(progress), true);
    });
}

void SearchRunner::pause() {
    if (!frame_ || stale_) return go_to(0);
    job_.cancel();
    running_ = false;
    target_ = frame_->progress().turns();
    shown_();
}

}  // namespace ploy::editor
