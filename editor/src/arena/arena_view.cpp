#include "arena/arena_view.hpp"

#include <QMenu>
#include <QRandomGenerator>
#include <QSpinBox>
#include <algorithm>

#include "arena/agent_pointer.hpp"
#include "arena/arena_canvas.hpp"
#include "arena/edit_impact.hpp"
#include "arena/fact_editor.hpp"
#include "arena/fight_sync.hpp"
#include "arena/timing_table.hpp"
#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "document/strings.hpp"
#include "look/widgets.hpp"
#include "session/scene_start.hpp"
#include "timeline/player_panel.hpp"
#include "timeline/transport.hpp"

namespace ploy::editor {

ArenaView::ArenaView(Session& session)
    : session_(session),
      canvas_(new ArenaCanvas(session, playback_)),
      facts_(new FactEditor(session, playback_)),
      panel_(new PlayerPanel(playback_, canvas_, facts_)),
      sync_(new FightSync(session, playback_, panel_->timeline())),
      caption_(new Label({}, ColourId::muted)) {
    new AgentPointer(*canvas_, playback_);
    make_commands();
    auto* column = column_layout(this, 0, 0);
    column->addLayout(make_tools());
    column->addWidget(panel_, 1);
    setFocusProxy(canvas_);

    EditorDocument& document = session.document();
    connect(&document, &EditorDocument::replaced, this, [this] {
        scene_ = 0;
        fight_.reset();
        requested_.reset();
        playback_.set_playing(false);
        playback_.select({});
        playback_.select_thing(Thing::none);
        playback_.clear_plots();
        canvas_->fit();
    });
    edit_delay_.setSingleShot(true);
    edit_delay_.setInterval(300);
    connect(&edit_delay_, &QTimer::timeout, this, &ArenaView::follow_edit);
    connect(&document, &EditorDocument::behaviour_changed, this,
            [this] { playback_.is_playing() && requested_ ? edit_delay_.start() : follow_edit(); });
    connect(&document, &EditorDocument::selection_changed, this, [this] {
        if (const auto index = last_index(enclosing(session_.document().current(), ItemKind::scene)))
            choose_scene(*index);
    });
    // Later, since the request also changes while a file is being replaced.
    connect(&session, &Session::request_changed, this, &ArenaView::follow_request, Qt::QueuedConnection);
    connect(&session, &Session::registry_changed, this, &ArenaView::start_afresh);
    connect(&playback_, &Playback::updated, this, &ArenaView::show_state);
    connect(&playback_, &Playback::updated, this, &ArenaView::annotate_overlaid_agents);
    playback_.on_restart = [this] {
        const Rewind* rewind = playback_.rewind();
        if (rewind == nullptr || !rewind->changes().empty() || playback_.lacks_edit()) start_afresh();
    };
    show_state();
}

QList<QAction*> ArenaView::transport() const { return panel_->commands() + QList{follow_, take_back_, reseed_}; }

void ArenaView::open_fight(Fight fight) {
    fight_ = std::move(fight);
    playback_.set_playing(false);
    playback_.select(fight_->agent);
    show_scene();
    // It is loaded now, even if it cannot be seen yet, so that the tick is not lost.
    fight_document_ = applied_ = requested_ = session_.document().shared_model();
    playback_.load(fight_->load);
    playback_.seek(fight_->tick);
    canvas_->fit();
}

void ArenaView::make_commands() {
    const auto command = [this](Icon shape, const QString& name, QKeyCombination keys, const auto& run) {
        auto* action = new QAction(icon(shape), name, this);
        bind_keys(*action, keys);
        connect(action, &QAction::triggered, this, run);
        return action;
    };
    follow_ = command(Icon::follow, "Follow the Selected Agent", Qt::CTRL | Qt::Key_F7, [this](bool on) {
        if (on && playback_.selected().empty())
            Q_EMIT session_.status_message("Click an agent, or its lane, to follow it");
        playback_.set_following(on);
        if (!on) canvas_->fit();
    });
    follow_->setCheckable(true);
    take_back_ = command(Icon::undo, "Take Back the Last Change", Qt::CTRL | Qt::Key_F9, [this] { take_back(); });
    reseed_ = command(Icon::dice, "Restart with Another Seed", Qt::CTRL | Qt::SHIFT | Qt::Key_F5, [this] {
        constexpr int short_seeds = 10'000;
        seed_->setValue((seed_->value() + QRandomGenerator::global()->bounded(1, short_seeds)) % short_seeds);
    });
    facts_->add_tool(command_button(take_back_));
    panel_->add_pane(new TimingTable(playback_), Icon::gauge, "Timings", Qt::CTRL | Qt::SHIFT | Qt::Key_F9)
        ->setToolButtonStyle(Qt::ToolButtonIconOnly);
    panel_->add_tool(tool_button(Icon::event, "Add a timed event at this moment", [this] { add_event(); }));
}

QLayout* ArenaView::make_tools() {
    const auto scenes = [this] { return name_list(session_.document().model().scenes); };
    scene_picker_ = new Picker(scenes, [this, scenes](const QString& name) {
        if (const qsizetype index = scenes().indexOf(name); index >= 0) choose_scene(static_cast<std::size_t>(index));
        take_selection_along();
    });
    scene_picker_->setAccessibleName("Scene");
    scene_picker_->setPlaceholderText("No scene yet");
    scene_picker_->setMinimumContentsLength(15);

    auto* placeable = new QMenu(this);
    connect(placeable, &QMenu::aboutToShow, this, [this, placeable] { fill_place_menu(*placeable); });

    viewpoint_ = new Picker([] { return QStringList{"From the top", "From the side"}; },
                            [this](const QString& name) {
                                canvas_->set_viewpoint(name.endsWith("top") ? Viewpoint::top : Viewpoint::side);
                            });
    viewpoint_->setAccessibleName("Viewpoint");
    viewpoint_->setMinimumContentsLength(11);
    viewpoint_->show_choice("From the top");

    seed_ = new QSpinBox;
    seed_->setAccessibleName("Seed");
    seed_->setToolTip("The same seed always gives the same run");
    seed_->setPrefix("Seed ");
    seed_->setRange(0, 999'999'999);
    seed_->setButtonSymbols(QSpinBox::NoButtons);
    seed_->setFixedSize(fontMetrics().horizontalAdvance("Seed 000000") + 8, scene_picker_->sizeHint().height());
    connect(seed_, &QSpinBox::valueChanged, this, [this] {
        fight_.reset();
        start_afresh();
    });
    connect(&session_.document(), &EditorDocument::replaced, this, [this] {
        // The change of behaviour that follows reloads the scene.
        const QSignalBlocker quiet(seed_);
        const double saved = session_.document().root()["editor"]["seed"].number();
        seed_->setValue(static_cast<int>(std::clamp(saved, 0.0, static_cast<double>(seed_->maximum()))));
    });
    leave_ = text_button(Icon::close, "Back to the scene", [this] { choose_scene(scene_); });
    caption_->setAccessibleName("About this run");
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    scene_tools_ = {scene_picker_, seed_, command_button(reseed_), menu_button(Icon::add, "Place", placeable)};

    auto* row = row_layout(nullptr, 4, 3);
    for (QWidget* tool : scene_tools_) row->addWidget(tool);
    row->addWidget(leave_);
    row->addWidget(caption_, 1);
    row->addWidget(viewpoint_);
    row->addWidget(menu_button(Icon::layers, "Show", make_overlay_menu()));
    row->addWidget(command_button(follow_));
    row->addWidget(tool_button(Icon::fit, "Keep everything in view (Home)", [this] {
        playback_.set_following(false);
        canvas_->fit();
    }));
    return row;
}

QMenu* ArenaView::make_overlay_menu() {
    return overlay_menu(canvas_->overlays, this, [this] {
        annotate_overlaid_agents();
        canvas_->update();
    });
}

void ArenaView::annotate_overlaid_agents() {
    // Agents can come and go during a seek, so wait until it ends.
    if (playback_.world() == nullptr || playback_.is_busy()) return;
    std::vector<std::string> names;
    if (canvas_->overlays.need_annotations()) {
        for (const sim::AgentView& agent : overlaid_agents(*playback_.world(), canvas_->overlays))
            names.emplace_back(agent.name);
    }
    playback_.set_annotated(std::move(names));
}

void ArenaView::fill_place_menu(QMenu& menu) {
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>());
    const auto offer = [&](ItemKind kind, const QString& name, const Value& item) {
        return menu.addAction(icon(icon_of(kind)), plain_caption(name), this,
                              [this, kind, item] { canvas_->begin_placing({kind, item}); });
    };
    const auto& agents = session_.document().model().agents;
    for (const model::Agent& agent : agents) {
        offer(ItemKind::spawn, qt(agent.name), Value::Object{{"name", agent.name}, {"agent", agent.name}});
    }
    if (agents.empty()) offer(ItemKind::spawn, "agent", Value::Object{{"name", "agent"}});
    menu.addSeparator();
    const auto& types = session_.document().model().thing_types;
    for (const model::ThingType& type : types)
        offer(ItemKind::thing, qt(type.name), Value::Object{{"name", type.name}, {"type", type.name}});
    if (!types.empty()) fill_scatter_menu(menu);
    menu.addSeparator();
    menu.setToolTipsVisible(true);
    for (const ComponentSpec& spec : session_.registry().all()) {
        if (spec.role != Role::object) continue;
        offer(ItemKind::object, qt(spec.kind), new_object(spec, session_.registry()))
            ->setToolTip(plain_tip(qt(spec.help)));
    }
}

void ArenaView::fill_scatter_menu(QMenu& place_menu) {
    auto* menu = new QMenu("Scatter", &place_menu);
    place_menu.addMenu(menu)->setIcon(icon(Icon::scatter));
    for (const model::ThingType& type : session_.document().model().thing_types) {
        const Value group = Value::Object{{"name", type.name}, {"type", type.name}, {"count", 12}, {"spread", 8}};
        menu->addAction(icon(Icon::scatter), plain_caption(qt(type.name)), this,
                        [this, group] { canvas_->begin_placing({ItemKind::thing, group}); });
    }
}

void ArenaView::add_event() {
    if (fight_) return;
    const std::int64_t now = playback_.tick();
    session_.document().edit("Add event", [&](Edit& edit) {
        const Path added = add_item(edit, ItemKind::event, owner_for(edit, ItemKind::event, scene_path()));
        if (now > 0) edit.set(added / "tick", now);
    });
    session_.reveal(session_.document().current() / "agent");
}

void ArenaView::take_back() {
    const auto changes =
        playback_.rewind() != nullptr ? playback_.rewind()->changes() : std::span<const Rewind::Change>();
    for (std::size_t i = changes.size(); i-- > 0;) {
        if (!changes[i].event || changes[i].tick > playback_.tick()) continue;
        Q_EMIT session_.status_message("Taken back. " + change_text(changes[i]));
        return playback_.take_back(i);
    }
    Q_EMIT session_.status_message("Nothing has been changed in the fight up to this moment");
}

void ArenaView::choose_scene(std::size_t index) {
    if (std::exchange(scene_, index) == index && !fight_) return;
    fight_.reset();
    playback_.select({});
    playback_.select_thing(Thing::none);
    playback_.clear_plots();
    start_afresh();
}

// Commands act on the selection, which must not stay behind in a scene that is out of sight.
void ArenaView::take_selection_along() {
    const Path selected = enclosing(session_.document().current(), ItemKind::scene);
    if (selected != Path() && selected != scene_path()) session_.document().select({scene_path()});
}

void ArenaView::follow_request() {
    const model::Document& file = session_.document().model();
    const model::Scene* planned = scene_planned_in(file, session_.request());
    if (fight_ || planned == nullptr || index_in(file.scenes, *planned) == scene_) return;
    choose_scene(index_in(file.scenes, *planned));
    take_selection_along();
}

Path ArenaView::scene_path() const {
    return fight_ || session_.document().model().scenes.empty() ? Path() : Path() / "scenes" / scene_;
}

Playback::Loader ArenaView::loader() const {
    const auto& file = session_.document().shared_model();
    const auto seed = static_cast<std::uint64_t>(seed_->value());
    auto scene = loader_of(file, {file->scenes.empty() ? "" : file->scenes[scene_].name, seed, session_.library()});
    if (!fight_) return scene;
    return file == fight_document_ ? fight_->load : with_behaviour_of(fight_->load, std::move(scene));
}

void ArenaView::show_scene() {
    const auto& scenes = session_.document().model().scenes;
    if (scene_ >= scenes.size()) scene_ = 0;
    scene_picker_->show_choice(scenes.empty() ? QString() : qt(scenes[scene_].name));
    scene_picker_->setEnabled(!scenes.empty());
    for (QWidget* tool : scene_tools_) tool->setHidden(fight_.has_value());
    leave_->setHidden(!fight_);
    session_.set_scene(scene_path());
    canvas_->set_scene(scene_path());
    sync_->set_scene(scene_path(), static_cast<std::uint64_t>(seed_->value()));
}

void ArenaView::start_afresh() {
    requested_.reset();
    follow_edit();
}

void ArenaView::follow_edit() {
    edit_delay_.stop();
    show_scene();
    if (!isVisible()) return;
    const auto& edited = session_.document().shared_model();
    const auto last = std::exchange(requested_, edited);
    if (last == edited) return;
    if (renew_fight() || !last) {
        applied_ = edited;
        return last ? playback_.reload(loader()) : playback_.load(loader());
    }
    const bool settled = !playback_.is_loading() && !playback_.lacks_edit();
    if (settled) applied_ = last;
    const EditImpact impact =
        std::max(impact_of_edit(*applied_, *edited, scene_), impact_of_edit(*last, *edited, scene_));
    const bool begun = playback_.world() != nullptr && playback_.destination() > 0;
    if (!fight_ && (!begun || impact == EditImpact::restart)) return playback_.reload(loader());
    if (impact != EditImpact::nothing || !settled) playback_.revise(loader());
}

bool ArenaView::renew_fight() {
    const auto& edited = session_.document().shared_model();
    std::optional<Fight> renewed = fight_ && fight_->after_edit ? fight_->after_edit(edited) : std::nullopt;
    if (!renewed) return false;
    fight_ = std::move(renewed);
    fight_document_ = edited;
    return true;
}

QString ArenaView::warning() const {
    if (playback_.lacks_edit()) return "The file has errors, so this run goes without the last edit";
    const Rewind* rewind = playback_.rewind();
    for (std::size_t i = rewind != nullptr ? rewind->changes().size() : 0; i-- > 0;) {
        if (const Error* refusal = playback_.refusal(i)) return skipped_text(rewind->changes()[i], *refusal);
    }
    return {};
}

QString ArenaView::caption() const {
    if (QString words = warning(); !words.isEmpty()) return words;
    const auto is_later_edit = [this](const Rewind::Change& one) { return !one.event && one.tick > playback_.tick(); };
    if (playback_.rewind() != nullptr && std::ranges::any_of(playback_.rewind()->changes(), is_later_edit))
        return "Before your edit. Restart to have it throughout.";
    return fight_ ? fight_->caption : QString();
}

void ArenaView::show_state() {
    const World* world = playback_.world();
    follow_->setChecked(playback_.is_following());
    if (const QString words = caption(); words != caption_->text()) {
        caption_->setText(words);
        caption_->setToolTip(plain_tip(words));
        caption_->set_colour(warning().isEmpty() ? ColourId::muted : ColourId::warning);
    }
    if (world == nullptr) return viewpoint_->hide();
    viewpoint_->setVisible(world->dimensions() == 3);
    if (world->dimensions() == 2 && !viewpoint_->choice().endsWith("top")) {
        viewpoint_->show_choice("From the top");
        canvas_->set_viewpoint(Viewpoint::top);
    }
}

void ArenaView::showEvent(QShowEvent* /*event*/) {
    follow_edit();
    sync_->set_shown(true);
}

void ArenaView::hideEvent(QHideEvent* /*event*/) {
    sync_->set_shown(false);
    playback_.set_playing(false);
}

}  // namespace ploy::editor
