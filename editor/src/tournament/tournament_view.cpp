#include "tournament/tournament_view.hpp"

#include <QMenu>
#include <QProgressBar>
#include <QSpinBox>
#include <QSplitter>
#include <algorithm>

#include "arena/arena_view.hpp"
#include "document/names_in_scope.hpp"
#include "panels/problem_list.hpp"
#include "tournament/win_matrix.hpp"

namespace ploy::editor {
namespace {

constexpr int usual_fights = 200;
constexpr int most_fights = 100'000;
constexpr int refresh_interval_ms = 200;

/// In the order of sim::Flag.
constexpr std::array<const char*, sim::flag_names.size()> flag_meanings{
    "time ran out", "3 s with no plan", "looped between two goals", "a number was not finite", "inside an obstacle"};

QString line_up_of(const FightResult& result, const sim::Standings& standings) {
    QStringList names;
    for (const std::size_t entrant : result.entrants) names.append(qt(standings.builds[entrant].name));
    return names.join(" v ");
}

QString status_of(const TournamentRun& run) {
    if (!run.failure().isEmpty()) return capitalised(run.failure());
    if (!run.standings()) return run.is_running() ? "Starting…" : "";
    const sim::Standings& all = *run.standings();
    QString words = all.fights() == run.planned() ? counted(all.fights(), "fight")
                                                  : QString("%1 of %2 fights").arg(all.fights()).arg(run.planned());
    if (!run.is_running() && all.fights() < run.planned()) words = "Cancelled after " + words;
    words += QString(", %1 drawn, %2 s on average.")
                 .arg(all.fights() - all.decisive)
                 .arg(all.seconds(all.ticks, all.fights()), 0, 'f', 1);
    return words + (run.is_stale() ? " The file has changed since: run it again."
                                   : " Rows beat columns this often; double-click a cell to watch.");
}

}  // namespace

TournamentView::TournamentView(Session& session, std::function<void(Fight)> open_fight)
    : session_(session),
      open_fight_(std::move(open_fight)),
      run_(session),
      status_(new Label({}, ColourId::muted)),
      matrix_(new WinMatrix),
      results_(new RowList({"Seed", "Fight", "Winner", "Length", "Worth a look"})) {
    status_->setAccessibleName("Tournament status");
    status_->setContentsMargins(8, 0, 8, 4);
    results_->setAccessibleName("Fights");
    results_->stretch_column(4);
    results_->set_hint("Choose a cell to list its fights.");
    auto* split = new QSplitter(Qt::Vertical);
    split->setChildrenCollapsible(false);
    split->addWidget(matrix_);
    split->addWidget(results_);
    split->setSizes({2000, 1000});
    auto* column = column_layout(this, 0, 0);
    column->addLayout(make_tools());
    column->addWidget(status_);
    column->addWidget(split, 1);
    setFocusProxy(go_);

    refresh_.setSingleShot(true);
    refresh_.setInterval(refresh_interval_ms);
    connect(&refresh_, &QTimer::timeout, this, &TournamentView::show_run);
    connect(&run_, &TournamentRun::changed, this, [this] {
        if (!run_.is_running() || run_.results().empty()) return show_run();
        if (!refresh_.isActive()) refresh_.start();
    });
    connect(matrix_, &QTableWidget::currentCellChanged, this, &TournamentView::show_results);
    connect(matrix_, &QTableWidget::cellActivated, this, [this] {
        if (const auto chosen = chosen_results(); !chosen.empty()) open_result(*chosen.front());
    });
    connect(&session.document(), &EditorDocument::replaced, this, [this] {
        toggled_.clear();
        as_written_ = false;
        scene_->show_choice({});
        run_.clear();
    });
    connect(&session.document(), &EditorDocument::behaviour_changed, this, [this] {
        scene_->show_choice(qt(session_.renamed(ItemKind::scene, scene_->choice().toStdString())));
        for (const std::string& name : std::exchange(toggled_, {}))
            toggled_.insert(session_.renamed(ItemKind::agent, name));
        show_choices();
        status_->set_message(status_of(run_));
    });
    show_choices();
    show_run();
}

QLayout* TournamentView::make_tools() {
    scene_ = new Picker([this] { return name_list(session_.document().model().scenes); }, [](const QString&) {});
    scene_->setAccessibleName("Tournament scene");
    scene_->setToolTip("Each of this scene's teams is a side, which one build fills in each fight");
    scene_->setPlaceholderText("No scene yet");
    scene_->setMinimumContentsLength(15);

    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fill_build_menu(*menu); });
    builds_ = menu_button(Icon::agent, "Builds", menu);

    fights_ = new QSpinBox;
    fights_->setAccessibleName("Number of fights");
    fights_->setToolTip("One fight for each seed, from 0 up");
    fights_->setSuffix(" fights");
    fights_->setRange(1, most_fights);
    fights_->setValue(usual_fights);
    fights_->setButtonSymbols(QSpinBox::NoButtons);
    fights_->setFixedHeight(scene_->sizeHint().height());

    go_ = text_button(Icon::play, "Run", [this] { start_or_cancel(); });
    progress_ = new QProgressBar;
    progress_->setAccessibleName("Tournament progress");
    progress_->setTextVisible(false);
    progress_->setFixedHeight(8);

    auto* row = row_layout(nullptr, 4);
    for (QWidget* tool : std::initializer_list<QWidget*>{scene_, builds_, fights_, go_}) row->addWidget(tool);
    row->addWidget(progress_, 1);
    row->addStretch();
    return row;
}

void TournamentView::fill_build_menu(QMenu& menu) {
    menu.clear();
    const auto offer = [&](const QString& name, bool checked, const std::function<void()>& toggle) {
        QAction* action = menu.addAction(plain_caption(name), this, [this, toggle] {
            toggle();
            show_choices();
        });
        action->setCheckable(true);
        action->setChecked(checked);
        return action;
    };
    offer("The Scene's Own Teams", as_written_, [this] { as_written_ = !as_written_; });
    menu.addSeparator();
    const auto& agents = session_.document().model().agents;
    for (std::size_t i = 0; i < std::min(agents.size(), most_rows); ++i) {
        const auto toggle = [this, name = agents[i].name] {
            if (toggled_.erase(name) == 0) toggled_.insert(name);
        };
        offer(qt(agents[i].name), is_entered(i), toggle)->setEnabled(!as_written_);
    }
}

/// Included agents stay out unless they are asked for, as with the command.
bool TournamentView::is_entered(std::size_t agent) const {
    const EditorDocument& document = session_.document();
    return document.origin(Path() / "agents" / agent).isEmpty() !=
           toggled_.contains(document.model().agents[agent].name);
}

TournamentOptions TournamentView::options() const {
    TournamentOptions chosen{
        .scene = scene_->choice().toStdString(), .as_written = as_written_, .library = session_.library()};
    const auto& agents = session_.document().model().agents;
    for (std::size_t i = 0; i < agents.size() && !as_written_; ++i) {
        if (is_entered(i)) chosen.builds.push_back(agents[i].name);
    }
    return chosen;
}

void TournamentView::start_or_cancel() {
    if (run_.is_running()) return run_.cancel();
    fights_->interpretText();
    run_.start(options(), static_cast<std::uint64_t>(fights_->value()));
}

void TournamentView::show_choices() {
    const QStringList scenes = name_list(session_.document().model().scenes);
    if (!scenes.contains(scene_->choice())) scene_->show_choice(scenes.value(0));
    scene_->setEnabled(!scenes.empty());
    const std::size_t entered = options().builds.size();
    builds_->setText(as_written_ ? "Its own teams" : counted(entered, "build"));
    go_->setEnabled(run_.is_running() || as_written_ || entered > 0);
}

void TournamentView::show_run() {
    refresh_.stop();
    const bool running = run_.is_running();
    go_->setText(running ? "Cancel" : "Run");
    go_->setAccessibleName(running ? "Cancel the tournament" : "Run the tournament");
    go_->setIcon(icon(running ? Icon::close : Icon::play));
    progress_->setVisible(running);
    progress_->setRange(0, static_cast<int>(std::max<std::uint64_t>(run_.planned(), 1)));
    progress_->setValue(static_cast<int>(run_.results().size()));
    status_->set_colour(run_.failure().isEmpty() ? ColourId::muted : ColourId::error);
    status_->set_message(status_of(run_));
    matrix_->show_standings(run_.standings(), running
                                                  ? ""
                                                  : "Choose a scene with two or more teams, and Run. Each build fights "
                                                    "each of the others there, and this shows who wins how often.");
    results_->setVisible(run_.standings().has_value());
    show_choices();
    show_results();
}

std::vector<const FightResult*> TournamentView::chosen_results() const {
    const auto pairing = matrix_->current_pairing();
    std::vector<const FightResult*> chosen;
    if (!pairing || pairing->opponent == pairing->build) return chosen;
    for (const FightResult& result : run_.results()) {
        const auto has = [&](std::size_t build) { return std::ranges::count(result.entrants, build) > 0; };
        if (has(pairing->build) && has(pairing->opponent.value_or(pairing->build))) chosen.push_back(&result);
        if (chosen.size() == most_rows) break;
    }
    return chosen;
}

void TournamentView::show_results() {
    results_->refill([&] {
        for (const FightResult* result : chosen_results()) {
            const sim::Standings& all = *run_.standings();
            QStringList flags;
            for (const sim::Flag flag : result->flags) flags.append(flag_meanings[static_cast<std::size_t>(flag)]);
            results_->add_row(Icon::play,
                              {QString::number(result->seed), line_up_of(*result, all),
                               result->winner ? qt(all.builds[*result->winner].name) : "no one",
                               QString::number(result->seconds, 'f', 1) + " s", flags.join(", ")},
                              [this, opened = *result] { open_result(opened); });
        }
    });
}

void TournamentView::open_result(const FightResult& result) {
    const QString caption =
        QString("Tournament: %1, seed %2").arg(line_up_of(result, *run_.standings()), QString::number(result.seed));
    open_fight_({[tournament = run_.tournament(), seed = result.seed] { return tournament->fight(seed); }, caption});
}

}  // namespace ploy::editor
