#include "ploy/agent/strategy.hpp"

#include "hub.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/host.hpp"

namespace ploy {

Agent& ActionContext::agent() const { return *mind_->owner; }
Host& ActionContext::host() const { return mind_->frame->host; }
ActionId ActionContext::action() const { return mind_->run.action; }
double ActionContext::dt() const { return mind_->frame->dt; }
double ActionContext::elapsed() const { return mind_->run.elapsed; }
double ActionContext::worked() const { return mind_->run.worked; }
bool ActionContext::commit() { return detail::commit_run(*mind_); }
bool ActionContext::committed() const { return mind_->run.committed; }
void ActionContext::lock() { detail::lock_run(*mind_, true); }
void ActionContext::unlock() { detail::lock_run(*mind_, false); }
void* ActionContext::state_memory() const { return mind_->run.state.data(); }

Result<> detail::check_failure(Cause cause) {
    for (const Cause allowed : {Cause::no_progress, Cause::no_path, Cause::timeout, Cause::strategy_failed}) {
        if (cause == allowed) return {};
    }
    return Error("a strategy cannot fail with the cause `" + std::string(to_string(cause)) +
                 "`; use `no_progress`, `no_path`, `timeout` or `strategy_failed`");
}

Progress ActionContext::fail(Cause cause) {
    mind_->run.failure = mind_->noted(detail::check_failure(cause)) ? cause : Cause::strategy_failed;
    return failed;
}

const model::Component* ActionContext::strategy() const {
    const Domain& domain = mind_->domain();
    const auto& component = action().valid() ? domain[action()].strategy : domain.agent().idle;
    return component ? &*component : nullptr;
}

Target ActionContext::target() const {
    const TargetId id = action().valid() ? mind_->domain()[action()].target : TargetId();
    if (!id.valid()) return {};
    return mind_->run.target_lost ? Target::missing() : mind_->extras->targets[id.index()].effective();
}

Point Host::position(const Agent& agent) { return agent.position(); }
Target Host::resolve(const Agent& /*agent*/, const TargetRequest& request) { return request.last; }
void Host::start(ActionContext& /*context*/) {}
void Host::stop(ActionContext& /*context*/, Ending /*ending*/) {}
void Host::control(Hub& /*hub*/) {}

Progress Host::run(ActionContext& context) {
    detail::Mind& mind = *context.mind_;
    if (!mind.run.action.valid()) return running;
    const ActionInfo& action = mind.domain()[mind.run.action];
    if (!action.strategy) return action.duration ? running : done;
    mind.run.failure = Cause::no_strategy;
    return failed;
}

}  // namespace ploy
