#pragma once

#include <QTimer>
#include <set>

#include "look/widgets.hpp"
#include "tournament/tournament_run.hpp"

class QProgressBar;
class QSpinBox;

namespace ploy::editor {

class WinMatrix;
struct Fight;

/// Plays the file's builds against each other, and leads from the results to single fights.
class TournamentView : public QWidget {
public:
    TournamentView(Session& session, std::function<void(Fight)> open_fight);

    [[nodiscard]] const TournamentRun& run() const { return run_; }

private:
    [[nodiscard]] QLayout* make_tools();
    void fill_build_menu(QMenu& menu);
    [[nodiscard]] bool is_entered(std::size_t agent) const;
    [[nodiscard]] TournamentOptions options() const;
    void start_or_cancel();
    void show_choices();
    void show_run();
    void show_results();
    [[nodiscard]] std::vector<const FightResult*> chosen_results() const;
    void open_result(const FightResult& result);

    Session& session_;
    std::function<void(Fight)> open_fight_;
    TournamentRun run_;
    /// The agents that the user has switched from the default, which is in for the file's own and out for included
    /// ones.
    std::set<std::string> toggled_;
    bool as_written_ = false;
    Picker* scene_ = nullptr;
    QToolButton* builds_ = nullptr;
    QSpinBox* fights_ = nullptr;
    QToolButton* go_ = nullptr;
    QProgressBar* progress_ = nullptr;
    Label* status_;
    WinMatrix* matrix_;
    RowList* results_;
    QTimer refresh_;
};

}  // namespace ploy::editor
