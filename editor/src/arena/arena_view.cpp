#include "arena/arena_view.hpp"

#include <QMenu>
#include <QSpinBox>
#include <algorithm>

#include "arena/arena_canvas.hpp"
#include "arena/timeline.hpp"
#include "document/strings.hpp"
#include "document/vocabulary.hpp"
#include "look/widgets.hpp"

namespace ploy::editor {

ArenaView::ArenaView(Session& session)
    : session_(session),
      canvas_(new ArenaCanvas(session, playback_)),
      timeline_(new Timeline(session, playback_)),
      clock_(new Label({}, Ink::muted)),
      play_(new QAction(icon(Icon::play), "Play", this)),
      step_(new QAction(icon(Icon::step), "Step One Tick", this)),
      restart_(new QAction(icon(Icon::restart), "Back to the Start", this)) {
    play_->setShortcut(Qt::Key_F5);
    step_->setShortcut(Qt::Key_F6);
    restart_->setShortcut(Qt::SHIFT | Qt::Key_F5);
    connect(play_, &QAction::triggered, this, [this] { playback_.set_playing(!playback_.is_playing()); });
    connect(step_, &QAction::triggered, &playback_, &Playback::step);
    connect(restart_, &QAction::triggered, this, [this] {
        playback_.set_playing(false);
        playback_.seek(0);
    });

    auto* column = column_layout(this, 0, 0);
    column->addLayout(make_tools());
    column->addWidget(canvas_, 1);
    column->addLayout(make_transport());
    setFocusProxy(canvas_);

    Document& document = session.document();
    connect(&document, &Document::replaced, this, [this] {
        scene_ = 0;
        canvas_->overlays.watched = {};
        playback_.set_playing(false);
        canvas_->fit();
    });
    connect(&document, &Document::behaviour_changed, this, &ArenaView::reload);
    connect(&document, &Document::selection_changed, this, [this] {
        if (const auto index = last_index(enclosing(session_.document().current(), ItemKind::scene)))
            choose_scene(*index);
    });
    connect(&session, &Session::registry_changed, this, &ArenaView::reload);
    connect(&playback_, &Playback::updated, this, &ArenaView::show_state);
    show_state();
}

QLayout* ArenaView::make_tools() {
    const auto scenes = [this] { return name_list(session_.document().model().scenes); };
    scene_picker_ = new Picker(scenes, [this, scenes](const QString& name) {
        choose_scene(static_cast<std::size_t>(scenes().indexOf(name)));
    });
    scene_picker_->setAccessibleName("Scene");
    scene_picker_->setPlaceholderText("No scene yet");
    scene_picker_->setMinimumContentsLength(18);

    auto* placeable = new QMenu(this);
    connect(placeable, &QMenu::aboutToShow, this, [this, placeable] { fill_place_menu(*placeable); });

    viewpoint_ = new Picker([] { return QStringList{"From the top", "From the side"}; },
                            [this](const QString& name) {
                                canvas_->set_viewpoint(name.endsWith("top") ? Viewpoint::top : Viewpoint::side);
                            });
    viewpoint_->setAccessibleName("Viewpoint");
    viewpoint_->setMinimumContentsLength(11);
    viewpoint_->show_choice("From the top");

    auto* seed = new QSpinBox;
    seed->setAccessibleName("Seed");
    seed->setToolTip("The same seed always gives the same run");
    seed->setPrefix("Seed ");
    seed->setRange(0, 999'999'999);
    seed->setButtonSymbols(QSpinBox::NoButtons);
    seed->setFixedSize(fontMetrics().horizontalAdvance("Seed 000000") + 8, scene_picker_->sizeHint().height());
    connect(seed, &QSpinBox::valueChanged, this, [this](int value) {
        seed_ = static_cast<std::uint64_t>(value);
        reload();
    });
    connect(&session_.document(), &Document::replaced, this, [this, seed] {
        // The change of behaviour that follows reloads the scene.
        const QSignalBlocker quiet(seed);
        const double saved = session_.document().root()["editor"]["seed"].number();
        seed_ = static_cast<std::uint64_t>(std::clamp(saved, 0.0, static_cast<double>(seed->maximum())));
        seed->setValue(static_cast<int>(seed_));
    });

    auto* row = row_layout(nullptr, 4);
    row->addWidget(scene_picker_);
    row->addWidget(seed);
    row->addWidget(menu_button(Icon::add, "Place", placeable));
    row->addStretch();
    row->addWidget(viewpoint_);
    row->addWidget(menu_button(Icon::layers, "Show", make_overlay_menu()));
    row->addWidget(tool_button(Icon::fit, "Keep everything in view (Home)", [this] { canvas_->fit(); }));
    return row;
}

QLayout* ArenaView::make_transport() {
    auto* row = row_layout(nullptr, 3, 3);
    for (QAction* action : {restart_, play_, step_}) {
        auto* button = tool_button(Icon::play, action->text());
        button->setDefaultAction(action);
        row->addWidget(button);
    }
    auto* speed = new Picker([] { return QStringList{"0.1×", "0.25×", "0.5×", "1×", "2×", "4×", "16×"}; },
                             [this](const QString& name) { playback_.set_speed(name.chopped(1).toDouble()); });
    speed->setAccessibleName("Speed");
    speed->setMinimumContentsLength(5);
    speed->show_choice("1×");
    clock_->setMinimumWidth(fontMetrics().horizontalAdvance("00.0 s · tick 0000"));
    row->addWidget(speed);
    row->addWidget(timeline_, 1);
    row->addWidget(clock_);
    row->addWidget(tool_button(Icon::event, "Add a timed event at this moment", [this] { timeline_->add_event(); }));
    return row;
}

QMenu* ArenaView::make_overlay_menu() {
    auto* menu = new QMenu(this);
    for (const auto& [name, flag] : {std::pair{"Labels", &Overlays::labels},
                                     {"Goals and Parts", &Overlays::cards},
                                     {"Trails", &Overlays::trails},
                                     {"Steering Vectors", &Overlays::steering}}) {
        QAction* action = menu->addAction(name);
        action->setCheckable(true);
        action->setChecked(canvas_->overlays.*flag);
        connect(action, &QAction::toggled, this, [this, which = flag](bool on) {
            canvas_->overlays.*which = on;
            playback_.set_annotating(canvas_->overlays.steering);
            canvas_->update();
        });
    }
    return menu;
}

void ArenaView::fill_place_menu(QMenu& menu) {
    menu.clear();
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
    menu.setToolTipsVisible(true);
    for (const ComponentSpec& spec : session_.registry().all()) {
        if (spec.role != Role::object) continue;
        offer(ItemKind::object, qt(spec.kind), new_object(spec, session_.registry()))
            ->setToolTip(plain_tip(qt(spec.help)));
    }
}

void ArenaView::choose_scene(std::size_t index) {
    if (std::exchange(scene_, index) != index) reload();
}

void ArenaView::reload() {
    const auto& scenes = session_.document().model().scenes;
    if (scene_ >= scenes.size()) scene_ = 0;
    const std::string name = scenes.empty() ? "" : scenes[scene_].name;
    const Path scene = scenes.empty() ? Path() : Path() / "scenes" / scene_;
    scene_picker_->show_choice(qt(name));
    scene_picker_->setEnabled(!scenes.empty());
    canvas_->set_scene(scene);
    timeline_->set_scene(scene);
    stale_ = !isVisible();
    if (!stale_) playback_.load(session_.document().snapshot(), {name, seed_, session_.library()});
}

void ArenaView::show_state() {
    const World* world = playback_.world();
    const bool playing = playback_.is_playing();
    if (const QString verb = playing ? "Pause" : "Play"; play_->text() != verb) {
        play_->setText(verb);
        play_->setIcon(icon(playing ? Icon::pause : Icon::play));
    }
    const double seconds = world != nullptr ? static_cast<double>(world->ticks()) / world->tick_rate() : 0;
    clock_->setText(QString("%1 s · tick %2").arg(seconds, 0, 'f', 1).arg(playback_.tick()));
    if (world == nullptr) return viewpoint_->hide();
    viewpoint_->setVisible(world->dimensions() == 3);
    if (world->dimensions() == 2 && !viewpoint_->choice().endsWith("top")) {
        viewpoint_->show_choice("From the top");
        canvas_->set_viewpoint(Viewpoint::top);
    }
}

void ArenaView::showEvent(QShowEvent* /*event*/) {
    if (stale_) reload();
}

void ArenaView::hideEvent(QHideEvent* /*event*/) { playback_.set_playing(false); }

}  // namespace ploy::editor
