#include "timeline/transport.hpp"

#include <QAction>
#include <algorithm>
#include <array>

namespace ploy::editor {
namespace {

constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

QString speed_caption(double speed) { return QString::number(speed) + "×"; }

QStringList speed_captions() {
    QStringList captions;
    for (const double speed : speeds) captions.append(speed_caption(speed));
    return captions;
}

}  // namespace

void bind_keys(QAction& command, QKeyCombination keys) {
    command.setShortcut(keys);
    command.setToolTip(command.text() + " (" + command.shortcut().toString(QKeySequence::NativeText) + ')');
}

QToolButton* command_button(QAction* command) {
    auto* button = tool_button(Icon::play, command->text());
    button->setDefaultAction(command);
    return button;
}

Transport::Transport(Player& player)
    : player_(player),
      speed_(
          new Picker(speed_captions, [this](const QString& name) { player_.set_speed(name.chopped(1).toDouble()); })),
      clock_(new Label({}, ColourId::muted)) {
    QHBoxLayout* row = row_layout(this, 0, 1);
    add_button(Icon::restart, add_command("Restart", Qt::SHIFT | Qt::Key_F5, [this] { player_.restart(); }));
    add_button(Icon::step_back,
               add_command("Step Back One Tick", Qt::SHIFT | Qt::Key_F6, [this] { player_.step_back(); }));
    play_ = add_command("Play", Qt::Key_F5, [this] { player_.set_playing(!player_.is_playing()); });
    add_button(Icon::play, play_);
    add_button(Icon::step, add_command("Step One Tick", Qt::Key_F6, [this] { player_.step(); }));
    add_button(Icon::next_action,
               add_command("To the Next Action", Qt::Key_F7, [this] { player_.run_to_next(EntryKind::start); }));
    add_command("To the Previous Action", Qt::SHIFT | Qt::Key_F7, [this] { player_.go_to_previous(EntryKind::start); });
    add_button(Icon::next_plan,
               add_command("To the Next Replan", Qt::Key_F8, [this] { player_.run_to_next(EntryKind::plan); }));
    add_command("To the Previous Replan", Qt::SHIFT | Qt::Key_F8, [this] { player_.go_to_previous(EntryKind::plan); });
    add_command("Faster", Qt::CTRL | Qt::Key_F6, [this] { change_speed(1); });
    add_command("Slower", Qt::CTRL | Qt::SHIFT | Qt::Key_F6, [this] { change_speed(-1); });

    speed_->setAccessibleName("Speed");
    speed_->setToolTip("Speed");
    speed_->setMinimumContentsLength(5);
    speed_->show_choice(speed_caption(1));
    clock_->setAccessibleName("Clock");
    clock_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addSpacing(4);
    row->addWidget(speed_);
    row->addSpacing(8);
    row->addWidget(clock_, 1);
    connect(&player, &Player::updated, this, &Transport::show_state);
    show_state();
}

QAction* Transport::add_command(const QString& name, QKeyCombination keys, const std::function<void()>& run) {
    QAction* command = addAction(name);
    bind_keys(*command, keys);
    connect(command, &QAction::triggered, this, run);
    return command;
}

void Transport::add_button(Icon shape, QAction* command) {
    command->setIcon(icon(shape));
    layout()->addWidget(command_button(command));
}

void Transport::change_speed(int notches) {
    const auto notch = std::ranges::lower_bound(speeds, player_.speed()) - speeds.begin() + notches;
    player_.set_speed(speeds[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(notch, 0, speeds.size() - 1))]);
}

void Transport::show_state() {
    const bool playing = player_.is_playing();
    if (const QString verb = playing ? "Pause" : "Play"; play_->text() != verb) {
        play_->setText(verb);
        play_->setIcon(icon(playing ? Icon::pause : Icon::play));
        bind_keys(*play_, Qt::Key_F5);
    }
    if (const QString speed = speed_caption(player_.speed()); speed != speed_->choice()) speed_->show_choice(speed);
    QString time = QString("%1 s · tick %2").arg(player_.seconds_at(player_.tick()), 0, 'f', 2).arg(player_.tick());
    if (player_.destination() != player_.tick()) time += QString(" → %1").arg(player_.destination());
    clock_->setText(time);
}

}  // namespace ploy::editor
