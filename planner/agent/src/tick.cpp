#include "tick.hpp"

#include <cmath>

#include "controllers.hpp"
#include "cooling.hpp"
#include "deliberation.hpp"
#include "hub.hpp"
#include "places.hpp"
#include "planner.hpp"
#include "ploy/core/text.hpp"
#include "rebuild.hpp"
#include "records.hpp"

namespace ploy::detail {
namespace {

void stop_everything(Mind& mind) {
    cancel_run(mind, Cause::halted);
    drop_search(mind, mind.frame->workspace);
    reset_planner(mind);
    settle_claims(mind);
    mind.requested = {};
    mind.cancel_requested = false;
    mind.idle_reported = false;
    mind.halt_due = false;
}

}  // namespace

Result<> check_time_step(double dt) {
    // The bound keeps the agent's clock finite however many steps are summed.
    constexpr double longest = 1e15;
    if (dt >= 0 && dt <= longest) return {};
    return Error("a time step must be a finite number of seconds from 0 to 1e15, not " + text::rounded(dt));
}

void open_tick(Mind& mind, Frame& frame) {
    mind.frame = &frame;
    mind.drop_published();
    if (mind.refusals_due) mind.report_refusals();
}

void perceive(Mind& mind) {
    if (mind.stopping()) return;
    if (mind.extras) {
        locate(mind);
        judge_predictions(mind);
    }
    if (mind.disturbed) watch_run(mind);
    if (mind.extras) lift_back_offs(mind);
    hand_over(mind);
    if (mind.in_control == ControllerKind::planner && review_due(mind)) review(mind, mind.frame->workspace);
}

void act(Mind& mind) {
    // Agents that acted earlier in this tick may have changed this one.
    if (mind.disturbed && !mind.stopping()) watch_run(mind);
    if (!mind.stopping()) control(mind);
    if (!mind.run.live && mind.plan.empty() && mind.analysis().has_idle && !mind.stopping()) start_idle(mind);
    advance_run(mind);
    if (mind.stopping()) stop_everything(mind);
    if (mind.extras) settle_claims(mind);
    mind.time += mind.frame->dt;
    if (mind.extras) count_down(mind);
    // What other agents do to this one from here on is reported with the next tick, which answers it.
    mind.publish();
}

void finish_tick(Mind& mind) {
    if (mind.extras && mind.extras->next_blueprint && !mind.orphaned) {
        rebuild(mind);
        mind.publish();
    }
    if (mind.halt_due || mind.orphaned) {
        stop_everything(mind);
        mind.publish();
    }
}

void close_tick(Mind& mind) {
    mind.frame = nullptr;
    if (mind.orphaned) mind.destroy();
}

SoloFrame::SoloFrame(Mind& mind, Host* host, double dt)
    : mind_(mind),
      frame_{.host = host ? *host : plain_host_,
             .workspace = mind.workspace ? *mind.workspace : mind.workspace.emplace(mind.memory),
             .dt = dt,
             .budget = mind.options().nodes_per_tick} {
    mind.frame = &frame_;
}

}  // namespace ploy::detail
