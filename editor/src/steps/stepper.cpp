#include "steps/stepper.hpp"

#include "session/links.hpp"
#include "session/step_focus.hpp"

namespace ploy::editor {
namespace {

StepFocus focus_of(const EditorDocument& document, const Stepper::Walkthrough& walk, std::size_t position) {
    const Domain& domain = walk.answer->situation->domain;
    const PlanTrace& trace = walk.trace;
    const StateView state = trace.state_at(position);
    StepFocus focus{
        plan_in_file(document, domain, trace.plan), position,         {},
        disabled_in_file(document, domain, state),  trace.plan.steps, thing_facts_before(domain, trace, position)};
    if (position >= focus.items.size()) return focus;
    for (const explain::Requirement& need :
         position < trace.walked_steps.size()
             ? explain::requirements(domain, trace.walked_steps[position].step.action, state)
             : explain::requirements(domain, trace.plan.goal, state)) {
        if (const auto place = place_in_file(document, domain, need.path)) focus.conditions[*place] = need.holds;
    }
    return focus;
}

}  // namespace

Stepper::Stepper(Session& session, QObject* parent) : QObject(parent), session_(session) {
    connect(&session, &Session::answered, this, [this] {
        if (stepping_ && session_.answer()->complete) rebuild();
    });
    connect(&session, &Session::snapshot_agent_changed, this, &Stepper::stop);
    connect(&session.document(), &EditorDocument::replaced, this, &Stepper::stop);
}

std::size_t Stepper::position() const { return walk_ ? std::min(position_, walk_->trace.walked_steps.size()) : 0; }

bool Stepper::can_step() const {
    const Analysis& answer = *session_.answer();
    return answer.situation && answer.plan.reaches_goal();
}

void Stepper::go_to(std::size_t position) {
    if (!walk_ && !can_step()) return;
    position_ = walk_ ? std::min(position, walk_->trace.walked_steps.size()) : position;
    stepping_ = true;
    walk_ ? announce() : rebuild();
}

void Stepper::stop() {
    if (!std::exchange(stepping_, false)) return;
    breaks_.clear();
    rebuild();
}

void Stepper::break_part(const std::string& slot, const std::string& state) {
    std::erase_if(breaks_, [this](const PartBreak& one) { return one.step > position(); });
    breaks_.push_back({position(), slot, state});
    rebuild();
}

void Stepper::undo_break() {
    if (breaks_.empty()) return;
    position_ = breaks_.back().step;
    breaks_.pop_back();
    rebuild();
}

void Stepper::rebuild() {
    job_.cancel();
    if (!stepping_ || !can_step()) {
        walk_.reset();
        return announce();
    }
    const auto walk =
        std::make_shared<Walkthrough>(Walkthrough{session_.answer(), trace_of(*session_.answer()), {}, breaks_});
    const auto take = [this, walk, busy = session_.busy_token()] {
        walk_ = walk;
        announce();
    };
    if (breaks_.empty()) return take();
    job_.start([walk, take](const LatestJob::Ticket& ticket) {
        for (const PartBreak& damage : walk->breaks) {
            walk->old = std::move(walk->trace);
            walk->trace = trace_after(*walk->answer, *walk->old, damage, [&] { return !ticket.wanted(); });
        }
        ticket.deliver(take);
    });
}

void Stepper::announce() {
    session_.show_step(walk_ ? std::make_shared<const StepFocus>(focus_of(session_.document(), *walk_, position()))
                             : nullptr);
    Q_EMIT changed();
}

}  // namespace ploy::editor
