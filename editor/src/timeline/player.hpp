#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <functional>
#include <optional>

#include "document/breakpoints.hpp"
#include "session/latest_job.hpp"
#include "timeline/event_log.hpp"
#include "timeline/plot.hpp"

namespace ploy::editor {

/// Plays a fight or a recording in real time. The work in each frame is limited, so a long seek
/// takes several. Every widget in this folder shows a Player.
class Player : public QObject {
    Q_OBJECT

public:
    /// What an agent knows at present.
    struct AgentFacts {
        Domain domain;
        State facts;
    };
    /// Fills a plot with all that has happened so far. It runs on another thread, and should end once not `wanted`.
    using PlotReader = std::function<void(Plot& plot, const std::function<bool()>& wanted)>;

    Player();

    /// The ticks that have run. At 0 nothing has happened yet.
    [[nodiscard]] virtual std::int64_t tick() const = 0;
    /// In ticks. Playing pauses there.
    [[nodiscard]] virtual std::int64_t length() const = 0;
    /// Ticks a second, on average.
    [[nodiscard]] virtual double tick_rate() const = 0;
    /// Seconds from the start, once so many ticks have run.
    [[nodiscard]] virtual double seconds_at(std::int64_t ticks) const;
    /// Empty if that agent does not exist at this tick.
    [[nodiscard]] virtual std::optional<AgentFacts> facts_of(const std::string& agent) const = 0;
    /// Those of this tick, or null. Valid until the player moves.
    [[nodiscard]] virtual const Things* things() const { return nullptr; }
    [[nodiscard]] const EventLog& event_log() const { return event_log_; }

    /// Also while it runs to the next action or replan.
    [[nodiscard]] bool is_playing() const { return playing_ || run_to_; }
    void set_playing(bool playing);
    [[nodiscard]] double speed() const { return speed_; }
    /// Seconds of the scene in a second of real time.
    void set_speed(double speed);
    /// Whether it starts again at its end, in place of pausing there.
    void set_looping(bool looping) { looping_ = looping; }
    /// These pause, and go one tick.
    void step();
    void step_back();
    /// Pauses, and goes back to the first tick.
    virtual void restart();
    /// Ignores breakpoints.
    void seek(std::int64_t tick);
    /// Runs at full speed until the selected agent, or with none any agent, has such an entry.
    void run_to_next(EntryKind kind);
    void go_to_previous(EntryKind kind);
    /// The tick that it is seeking, or else the current one.
    [[nodiscard]] std::int64_t destination() const { return sought_.value_or(tick()); }
    /// True while it seeks, or reads the history of a plot.
    [[nodiscard]] virtual bool is_busy() const { return sought_ || run_to_ || reading_plots_; }
    /// Why it last paused by itself. Empty once it has moved on.
    [[nodiscard]] const QString& notice() const { return notice_; }

    /// The name of an agent, or empty.
    [[nodiscard]] const std::string& selected() const { return selected_; }
    void select(const std::string& agent);
    [[nodiscard]] LaneId selected_lane() const;
    /// A thing can be selected as well as an agent. None while the selected one is not there.
    [[nodiscard]] Thing selected_thing() const;
    void select_thing(Thing thing);

    [[nodiscard]] const std::vector<BreakpointEntry>& breakpoints() const { return breakpoints_; }
    void set_breakpoints(std::vector<BreakpointEntry> breakpoints);
    /// The index of the breakpoint that it has just stopped at.
    [[nodiscard]] std::optional<std::size_t> hit_breakpoint() const { return hit_; }

    [[nodiscard]] const std::vector<Plot>& plots() const { return plots_; }
    [[nodiscard]] bool is_plotted(const std::string& agent, const std::string& fact) const;
    void set_plotted(const std::string& agent, const std::string& fact, bool plotted);
    void clear_plots();

Q_SIGNALS:
    /// The player has jumped, or its scene was replaced or closed. Views should drop what they kept from earlier ticks.
    void restarted();
    /// After every tick.
    void stepped();
    /// Once a frame, and whenever what is shown should change.
    void updated();
    void selection_changed();
    void breakpoints_changed();

protected:
    /// False while there is nothing to play. A seek waits for it as long as `is_loading`.
    [[nodiscard]] virtual bool is_ready() const = 0;
    [[nodiscard]] virtual bool is_loading() const { return false; }
    /// Whether it can go on past its `length`.
    [[nodiscard]] virtual bool is_endless() const { return false; }
    /// Goes at once to `tick` or to some tick before it, from which `advance` goes the rest of the way.
    virtual void jump_towards(std::int64_t tick) = 0;
    /// Goes on by one tick.
    virtual void advance() = 0;
    /// Tests every agent's state, and its events of the last tick, and returns the first hit.
    virtual std::optional<sim::Breakpoints::Hit> test(sim::Breakpoints& breakpoints) const = 0;
    [[nodiscard]] virtual PlotReader plot_reader() const = 0;

    [[nodiscard]] EventLog& event_log_to_write() { return event_log_; }
    /// Call it when another scene or recording has taken the last one's place.
    void begin(EventLog event_log);
    /// Call it when an edit changes what happens from `tick` on.
    void forget_from(std::int64_t tick);
    void set_notice(QString text) { notice_ = std::move(text); }
    /// Cancels any seek, or run to an entry, that is under way.
    void cancel_seek();
    /// Runs the last ticks again, up to the current one. It keeps the notice.
    void replay_to_present();

private:
    struct RunToEntry {
        EntryKind kind = EntryKind::start;
        /// The first tick in which it can happen.
        std::int64_t first = 0;
        std::int64_t limit = 0;
    };

    void run_frame();
    void play_frame(const QElapsedTimer& spent);
    void run_to_entry_frame(const QElapsedTimer& spent);
    void advance_and_sample();
    /// Goes on by one tick, and stops if that hits a breakpoint.
    void advance_to_breakpoint();
    void sample_plots();
    void read_plots();
    void clear_notice();
    [[nodiscard]] bool can_advance() const { return is_ready() && (is_endless() || tick() < length()); }

    EventLog event_log_;
    std::string selected_;
    Thing selected_thing_ = Thing::none;
    std::vector<BreakpointEntry> breakpoints_;
    sim::Breakpoints armed_breakpoints_;
    /// The tick that `armed_breakpoints_` has last seen.
    std::optional<std::int64_t> tested_tick_;
    std::optional<std::size_t> hit_;
    QString notice_;
    std::vector<Plot> plots_;
    std::optional<std::int64_t> sought_;
    std::optional<RunToEntry> run_to_;
    bool playing_ = false;
    bool looping_ = false;
    bool reading_plots_ = false;
    double speed_ = 1;
    double ticks_due_ = 0;
    QTimer frames_;
    QElapsedTimer clock_;
    LatestJob plot_job_;
};

/// Worded to follow an agent's name: "starts `fire`".
[[nodiscard]] QString describe(const sim::Breakpoint& breakpoint);

}  // namespace ploy::editor
