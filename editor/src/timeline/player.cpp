#include "timeline/player.hpp"

#include <algorithm>

#include "document/strings.hpp"

namespace ploy::editor {
namespace {

/// A scene that needs longer than this for a frame plays slower, so that the window stays responsive.
constexpr qint64 frame_budget_ms = 20;
/// How far past the end a run to the next action or replan goes.
constexpr double overtime_seconds = 60;

}  // namespace

QString describe(const sim::Breakpoint& breakpoint) {
    using On = sim::Breakpoint::On;
    const auto or_else = [](const std::string& name, const QString& any) {
        return name.empty() ? any : '`' + qt(name) + '`';
    };
    const std::string& subject = breakpoint.subject;
    switch (breakpoint.on) {
        case On::start: return "starts " + or_else(subject, "an action");
        case On::end: return "ends " + or_else(subject, "an action");
        case On::fail: return "fails at " + or_else(subject, "an action");
        case On::goal: return subject.empty() ? "changes its goal" : "takes up or leaves " + or_else(subject, {});
        case On::no_plan: return subject.empty() ? "has no plan" : "has no plan for " + or_else(subject, {});
        case On::part: return "has " + or_else(subject, "a part") + ' ' + or_else(breakpoint.state, "change state");
        case On::condition: break;
    }
    return "meets " + or_else(subject, "a condition");
}

Player::Player() {
    frames_.setTimerType(Qt::PreciseTimer);
    frames_.setInterval(16);
    connect(&frames_, &QTimer::timeout, this, &Player::run_frame);
}

double Player::seconds_at(std::int64_t ticks) const { return static_cast<double>(ticks) / tick_rate(); }

void Player::set_playing(bool playing) {
    if (playing && is_ready() && !can_advance() && !sought_) seek(0);
    if (playing) clear_notice();
    playing_ = playing;
    run_to_.reset();
    ticks_due_ = 0;
    clock_.start();
    frames_.start();
    Q_EMIT updated();
}

void Player::set_speed(double speed) {
    speed_ = speed;
    Q_EMIT updated();
}

void Player::step() {
    playing_ = false;
    run_to_.reset();
    if (sought_) return seek(*sought_ + 1);
    clear_notice();
    if (can_advance()) advance_to_breakpoint();
    Q_EMIT updated();
}

void Player::step_back() {
    playing_ = false;
    seek(destination() - 1);
}

void Player::restart() {
    playing_ = false;
    seek(0);
}

void Player::seek(std::int64_t tick) {
    sought_ = std::max<std::int64_t>(is_endless() ? tick : std::min(tick, length()), 0);
    run_to_.reset();
    clear_notice();
    frames_.start();
    run_frame();
}

void Player::cancel_seek() {
    sought_.reset();
    run_to_.reset();
    clear_notice();
}

void Player::replay_to_present() {
    sought_ = tick();
    jump_towards(tick() - 1);
    Q_EMIT restarted();
    frames_.start();
    run_frame();
}

void Player::run_to_next(EntryKind kind) {
    if (!is_ready()) return;
    const std::int64_t now = destination();
    const auto known = event_log_.next(kind, selected_lane(), now);
    const std::int64_t end = now < length() ? length() : now + std::llround(overtime_seconds * tick_rate());
    run_to_ = {kind, known.value_or(std::max(event_log_.end(), now)), known ? *known + 1 : end};
    playing_ = false;
    clear_notice();
    frames_.start();
    run_frame();
}

void Player::go_to_previous(EntryKind kind) {
    playing_ = false;
    const auto found = event_log_.previous(kind, selected_lane(), destination() - 1);
    if (found) return seek(*found + 1);
    notice_ = kind == EntryKind::start ? "No action starts before this" : "There is no plan before this";
    Q_EMIT updated();
}

void Player::select(const std::string& agent) {
    if (std::exchange(selected_, agent) == agent) return;
    event_log_.favour(selected_lane());
    Q_EMIT selection_changed();
    Q_EMIT updated();
}

Thing Player::selected_thing() const {
    return selected_thing_ != Thing::none && things() != nullptr && things()->contains(selected_thing_)
               ? selected_thing_
               : Thing::none;
}

void Player::select_thing(Thing thing) {
    if (std::exchange(selected_thing_, thing) != thing) Q_EMIT updated();
}

LaneId Player::selected_lane() const { return selected_.empty() ? LaneId() : event_log_.find(qt(selected_)); }

void Player::set_breakpoints(std::vector<BreakpointEntry> breakpoints) {
    if (breakpoints == breakpoints_) return;
    breakpoints_ = std::move(breakpoints);
    tested_tick_.reset();
    hit_.reset();
    Q_EMIT breakpoints_changed();
}

bool Player::is_plotted(const std::string& agent, const std::string& fact) const {
    return std::ranges::any_of(plots_, [&](const Plot& plot) { return plot.is_of(agent, fact); });
}

void Player::set_plotted(const std::string& agent, const std::string& fact, bool plotted) {
    if (plotted == is_plotted(agent, fact)) return;
    if (plotted) {
        plots_.emplace_back(agent, fact);
        read_plots();
    } else {
        std::erase_if(plots_, [&](const Plot& plot) { return plot.is_of(agent, fact); });
    }
    Q_EMIT updated();
}

void Player::clear_plots() {
    plots_.clear();
    Q_EMIT updated();
}

void Player::begin(EventLog event_log) {
    event_log_ = std::move(event_log);
    event_log_.favour(selected_lane());
    for (Plot& plot : plots_) plot.forget_from(0);
    tested_tick_.reset();
    run_to_.reset();
    clear_notice();
    read_plots();
    Q_EMIT restarted();
    Q_EMIT updated();
}

void Player::forget_from(std::int64_t tick) {
    event_log_.set_end(std::min(event_log_.end(), tick));
    for (Plot& plot : plots_) plot.forget_from(tick);
    reading_plots_ ? read_plots() : sample_plots();
}

void Player::sample_plots() {
    for (Plot& plot : plots_) {
        if (const auto seen = facts_of(plot.agent())) plot.put(tick(), tick(), seen->domain, seen->facts);
    }
}

void Player::read_plots() {
    plot_job_.cancel();
    reading_plots_ = !plots_.empty() && is_ready();
    if (!reading_plots_) return;
    sample_plots();
    std::vector<Plot> blanks;
    blanks.reserve(plots_.size());
    for (const Plot& plot : plots_) blanks.emplace_back(plot.agent(), plot.fact());
    plot_job_.start([this, blanks, read = plot_reader()](const LatestJob::Ticket& ticket) {
        std::vector<Plot> past = blanks;
        // The newest first, since the user is waiting for that one.
        for (std::size_t left = past.size(); left-- > 0 && ticket.wanted();) {
            read(past[left], [&] { return ticket.wanted(); });
            ticket.deliver([this, left, filled = std::move(past[left])] {
                for (Plot& plot : plots_) {
                    if (plot.is_of(filled.agent(), filled.fact())) plot.merge(filled);
                }
                reading_plots_ = left > 0;
                Q_EMIT updated();
            });
        }
    });
}

void Player::clear_notice() {
    notice_.clear();
    hit_.reset();
}

void Player::advance_and_sample() {
    advance();
    sample_plots();
    Q_EMIT stepped();
}

void Player::advance_to_breakpoint() {
    if (std::ranges::none_of(breakpoints_, &BreakpointEntry::enabled)) return advance_and_sample();
    std::vector<std::size_t> armed;
    for (std::size_t i = 0; i < breakpoints_.size(); ++i) {
        if (breakpoints_[i].enabled) armed.push_back(i);
    }
    if (tested_tick_ != tick()) {
        std::vector<sim::Breakpoint> list;
        list.reserve(armed.size());
        for (const std::size_t i : armed) list.push_back(breakpoints_[i].trigger);
        armed_breakpoints_ = sim::Breakpoints(std::move(list));
        test(armed_breakpoints_);
    }
    advance_and_sample();
    tested_tick_ = tick();
    const auto hit = test(armed_breakpoints_);
    if (!hit) return;
    playing_ = false;
    run_to_.reset();
    hit_ = armed[hit->index];
    notice_ = "Breakpoint: `" + qt(hit->agent) + "` " + describe(breakpoints_[*hit_].trigger);
    select(hit->agent);
}

void Player::run_frame() {
    if (!playing_ && !sought_ && !run_to_) return frames_.stop();
    if (is_loading()) return;
    if (!is_ready()) return cancel_seek();

    QElapsedTimer spent;
    spent.start();
    if (sought_) {
        const std::int64_t before = tick();
        if (before != *sought_) jump_towards(*sought_);
        if (tick() != before) Q_EMIT restarted();
        while (tick() < *sought_ && can_advance() && spent.elapsed() < frame_budget_ms) advance_and_sample();
        if (tick() >= *sought_ || !can_advance()) sought_.reset();
    } else {
        run_to_ ? run_to_entry_frame(spent) : play_frame(spent);
    }
    clock_.start();
    Q_EMIT updated();
}

void Player::play_frame(const QElapsedTimer& spent) {
    ticks_due_ += std::min(static_cast<double>(clock_.nsecsElapsed()) * 1e-9, 0.1) * speed_ * tick_rate();
    for (; ticks_due_ >= 1 && playing_ && !sought_ && spent.elapsed() < frame_budget_ms; --ticks_due_) {
        if (can_advance()) advance_to_breakpoint();
        if (tick() == length()) looping_ ? void(sought_ = 0) : void(playing_ = false);
    }
    ticks_due_ = std::min(ticks_due_, 1.0);
}

void Player::run_to_entry_frame(const QElapsedTimer& spent) {
    while (run_to_ && spent.elapsed() < frame_budget_ms) {
        const RunToEntry run = *run_to_;
        const std::int64_t now = tick();
        if (now >= run.limit || !can_advance()) {
            notice_ = run.kind == EntryKind::start ? "No other action has started" : "There has been no other replan";
            return run_to_.reset();
        }
        advance_to_breakpoint();
        if (now >= run.first && event_log_.next(run.kind, selected_lane(), now) == now) run_to_.reset();
    }
}

}  // namespace ploy::editor
