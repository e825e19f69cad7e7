#pragma once

#include <limits>

#include "search/search_frame.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Takes one goal's search to any turn, off the UI thread. It goes back by running an earlier copy forward again.
class SearchRunner {
public:
    static constexpr std::size_t last_turn = std::numeric_limits<std::size_t>::max();

    /// `shown` is called for each new frame, of which a long run gives several.
    SearchRunner(Session& session, std::function<void()> shown) : session_(session), shown_(std::move(shown)) {}

    /// Runs the new search as far as the last one was asked to go. With no answer, there is no search.
    void open(std::shared_ptr<const Analysis> answer, GoalId goal);
    void go_to(std::size_t turn);
    /// Stays at the frame that is on show.
    void pause();

    /// Null until there is one.
    [[nodiscard]] const std::shared_ptr<const SearchFrame>& frame() const { return frame_; }
    /// The turn that it is at, or on its way to.
    [[nodiscard]] std::size_t target() const;
    [[nodiscard]] bool is_running() const { return running_; }

private:
    using Kept = std::shared_ptr<const SearchProgress>;
    [[nodiscard]] Kept nearest_before(std::size_t turn) const;

    Session& session_;
    std::function<void()> shown_;
    std::shared_ptr<const Analysis> answer_;
    GoalId goal_;
    std::size_t target_ = 0;
    bool running_ = false;
    std::shared_ptr<const SearchFrame> frame_;
    /// The frame is of the search before this one.
    bool stale_ = false;
    /// Kept for going back, since a new search might find more tables built in the Domain and expand other nodes.
    Kept start_;
    /// From a little before the frame, which makes a step back quick.
    Kept waypoint_;
    LatestJob job_;
};

}  // namespace ploy::editor
