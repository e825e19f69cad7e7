#pragma once

#include <QTimer>
#include <memory>

#include "session/session.hpp"

namespace ploy::editor {

/// Keeps an analysis of the newest snapshot up to date. Snapshots can come with every frame, so it takes a few a
/// second, and finishes one before it starts on the next.
class LiveAnalysis {
public:
    explicit LiveAnalysis(Session& session);

    [[nodiscard]] const AgentSnapshot* snapshot() const { return snapshot_.get(); }
    /// Null until there is one, and while the request is about the file.
    [[nodiscard]] const std::shared_ptr<const Analysis>& answer() const { return answer_; }
    [[nodiscard]] bool is_busy() const { return working_ || waiting_; }
    /// Null for none.
    void follow(std::shared_ptr<const AgentSnapshot> snapshot);
    /// Drops the work under way, because the request has changed.
    void restart();

private:
    void start_if_due();

    Session& session_;
    std::shared_ptr<const AgentSnapshot> snapshot_;
    std::shared_ptr<const Analysis> answer_;
    bool working_ = false;
    /// The newest snapshot has not been started on.
    bool waiting_ = false;
    QTimer rest_;
    LatestJob job_;
};

}  // namespace ploy::editor
