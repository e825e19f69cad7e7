#include "ploy/agent/strategy.hpp"

#include "execution/action_hub.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "things/locating.hpp"

namespace ploy {

Agent& ActionContext::agent() const { return *core_->owner; }
Host& ActionContext::host() const { return core_->frame->host; }
ActionId ActionContext::action() const { return run_->step().action; }
std::uint32_t ActionContext::serial() const { return run_->serial(); }
double ActionContext::dt() const { return core_->frame->dt; }
double ActionContext::elapsed() const { return run_->elapsed(); }
double ActionContext::worked() const { return run_->worked(); }
bool ActionContext::commit() { return detail::ActionHub(*core_, *run_).commit(); }
bool ActionContext::committed() const { return run_->committed(); }
void ActionContext::lock() { detail::ActionHub(*core_, *run_).lock(true); }
void ActionContext::unlock() { detail::ActionHub(*core_, *run_).lock(false); }
void* ActionContext::state_memory() const { return run_->strategy_state(core_->memory()); }

Result<> detail::check_failure(Cause cause) {
    for (const Cause allowed : {Cause::no_progress, Cause::no_path, Cause::timeout, Cause::strategy_failed}) {
        if (cause == allowed) return {};
    }
    return Error("a strategy cannot fail with the cause `" + std::string(to_string(cause)) +
                 "`; use `no_progress`, `no_path`, `timeout` or `strategy_failed`");
}

Progress ActionContext::fail(Cause cause) {
    run_->set_failure(core_->noted(detail::check_failure(cause)) ? cause : Cause::strategy_failed);
    return failed;
}

Progress ActionContext::run_unbound() {
    if (!action().valid()) return running;
    const ActionInfo& info = core_->domain()[action()];
    if (!info.strategy) return info.duration ? running : done;
    run_->set_failure(Cause::no_strategy);
    return failed;
}

const model::Component* ActionContext::strategy() const {
    const Domain& domain = core_->domain();
    const auto& component = action().valid() ? domain[action()].strategy : domain.agent().idle;
    return component ? &*component : nullptr;
}

Target ActionContext::target() const { return detail::running_target(*core_, *run_); }
Thing ActionContext::thing() const { return run_->step().thing; }

const Distances* TargetSource::distances(const Agent& /*agent*/) { return nullptr; }
Point TargetSource::position(const Agent& agent) { return agent.position(); }
Target TargetSource::resolve(const Agent& /*agent*/, const TargetRequest& request) { return request.last; }
void Host::start(ActionContext& /*context*/) {}
Progress Host::run(ActionContext& context) { return context.run_unbound(); }
void Host::stop(ActionContext& /*context*/, Ending /*ending*/) {}
void Host::control(Hub& /*hub*/) {}

}  // namespace ploy
