#pragma once

#include "session/session.hpp"
#include "steps/plan_trace.hpp"

namespace ploy::editor {

/// A position in the session's plan, with the parts that have been broken on the way. It outlasts edits and changes of
/// facts: the breaks are then made again in the new plan.
class Stepper : public QObject {
    Q_OBJECT

public:
    struct Walkthrough {
        std::shared_ptr<const Analysis> answer;
        PlanTrace trace;
        /// The trace as it was before the last break.
        std::optional<PlanTrace> old;
        std::vector<PartBreak> breaks;
    };

    Stepper(Session& session, QObject* parent);

    /// Null while nobody steps, and while the answer has no plan to step through.
    [[nodiscard]] const std::shared_ptr<const Walkthrough>& walk() const { return walk_; }
    /// A step's index, or their number for the goal.
    [[nodiscard]] std::size_t position() const;
    [[nodiscard]] bool can_step() const;

    /// Begins stepping, if need be.
    void go_to(std::size_t position);
    void stop();
    /// Just before the present step. Breaks at later steps are forgotten.
    void break_part(const std::string& slot, const std::string& state);
    void undo_break();

Q_SIGNALS:
    void changed();

private:
    void rebuild();
    void announce();

    Session& session_;
    bool stepping_ = false;
    std::size_t position_ = 0;
    std::vector<PartBreak> breaks_;
    std::shared_ptr<const Walkthrough> walk_;
    LatestJob job_;
};

}  // namespace ploy::editor
