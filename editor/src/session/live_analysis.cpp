#include "session/live_analysis.hpp"

#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {

LiveAnalysis::LiveAnalysis(Session& session) : session_(session) {
    rest_.setSingleShot(true);
    rest_.setInterval(150);
    QObject::connect(&rest_, &QTimer::timeout, &rest_, [this] { start_if_due(); });
}

void LiveAnalysis::follow(std::shared_ptr<const AgentSnapshot> snapshot) {
    snapshot_ = std::move(snapshot);
    if (!snapshot_ || !session_.request().at_snapshot) return restart();
    waiting_ = true;
    start_if_due();
}

void LiveAnalysis::restart() {
    job_.cancel();
    rest_.stop();
    working_ = false;
    waiting_ = snapshot_ && session_.request().at_snapshot;
    if (!waiting_ && std::exchange(answer_, nullptr)) Q_EMIT session_.answered();
    start_if_due();
}

void LiveAnalysis::start_if_due() {
    if (!waiting_ || working_ || rest_.isActive()) return;
    waiting_ = false;
    working_ = true;
    rest_.start();
    const Analysis blank{
        .document = session_.document().shared_model(), .request = session_.request(), .snapshot = snapshot_};
    job_.start([this, blank](const LatestJob::Ticket& ticket) {
        analyse_snapshot(
            blank, [&] { return ticket.wanted(); },
            [&](const Analysis& findings) {
                ticket.deliver([this, shared = std::make_shared<const Analysis>(findings)] {
                    answer_ = shared;
                    working_ = !shared->complete;
                    Q_EMIT session_.answered();
                    start_if_due();
                });
            });
    });
}

}  // namespace ploy::editor
