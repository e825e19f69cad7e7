#pragma once

#include <QThreadPool>
#include <memory>
#include <optional>

#include "ploy/sim/tournament.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// How one fight went.
struct FightResult {
    std::uint64_t seed = 0;
    double seconds = 0;
    /// Places in the standings.
    std::vector<std::size_t> entrants;
    std::optional<std::size_t> winner;
    std::vector<sim::Flag> flags;
};

/// Plays a tournament on other threads, and gathers its fights as they end.
class TournamentRun : public QObject {
    Q_OBJECT

public:
    explicit TournamentRun(Session& session) : session_(session) {}
    ~TournamentRun() override;

    /// Plays the seeds from 0 up with the document as it is now, in place of the last results.
    void start(const TournamentOptions& options, std::uint64_t fights);
    /// Keeps the results so far.
    void cancel();
    void clear();

    [[nodiscard]] bool is_running() const { return work_ != nullptr; }
    /// Stays true after `cancel` until the fights under way have ended. Their results are dropped.
    [[nodiscard]] bool has_busy_threads() const { return pool_.activeThreadCount() > 0; }
    [[nodiscard]] std::uint64_t planned() const { return planned_; }
    /// Empty unless the last run could not go on.
    [[nodiscard]] const QString& failure() const { return failure_; }
    /// Whether the file has changed since the run began.
    [[nodiscard]] bool is_stale() const { return played_ != nullptr && played_ != session_.document().shared_model(); }
    /// Nothing before the first fight has ended.
    [[nodiscard]] const std::optional<sim::Standings>& standings() const { return standings_; }
    /// By seed.
    [[nodiscard]] const std::vector<FightResult>& results() const { return results_; }
    /// There is one whenever there are standings.
    [[nodiscard]] const std::shared_ptr<const Tournament>& tournament() const { return tournament_; }

Q_SIGNALS:
    void changed();

private:
    struct Work;

    void play(const std::shared_ptr<Work>& work, const std::shared_ptr<const Tournament>& tournament);
    /// Runs `receive` on the UI thread, unless the work has been cancelled by then.
    void deliver(const std::shared_ptr<Work>& work, std::function<void()> receive);
    void add_result(const Result<sim::Standings>& fight);
    void give_up(const Error& error);

    Session& session_;
    std::shared_ptr<Work> work_;
    std::shared_ptr<const model::Document> played_;
    std::shared_ptr<const Tournament> tournament_;
    std::uint64_t planned_ = 0;
    QString failure_;
    std::optional<sim::Standings> standings_;
    std::vector<FightResult> results_;
    QThreadPool pool_;
};

}  // namespace ploy::editor
