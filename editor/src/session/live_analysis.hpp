#pragma once

#include <QTimer>
#include <memory>

#include "session/session.hpp"

namespace ploy::editor {

/// Keeps up an answer about the newest moment. Moments can come with every frame, so it takes them a few times a
/// second, and finishes one before it starts on the next.
class LiveAnalysis {
public:
    explicit LiveAnalysis(Session& session);

    [[nodiscard]] const AgentSnapshot* moment() const { return moment_.get(); }
    /// Null until there is one, and while the question is about the file.
    [[nodiscard]] const std::shared_ptr<const Analysis>& answer() const { return answer_; }
    [[nodiscard]] bool is_busy() const { return working_ || waiting_; }
    /// Null for none.
    void follow(std::shared_ptr<const AgentSnapshot> moment);
    /// Drops the work under way, because the question has changed.
    void restart();

private:
    void start_if_due();

    Session& session_;
    std::shared_ptr<const AgentSnapshot> moment_;
    std::shared_ptr<const Analysis> answer_;
    bool working_ = false;
    /// The newest moment has not been started on.
    bool waiting_ = false;
    QTimer rest_;
    LatestJob job_;
};

}  // namespace ploy::editor
