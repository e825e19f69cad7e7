#pragma once

#include <memory>
#include <vector>

#include "session/session.hpp"

namespace ploy::editor {

/// What is known of one check.
struct CheckReport {
    enum class Status { waiting, passed, failed, blocked };
    /// An expectation that was not met.
    struct Difference {
        QString expected;
        QString actual;
        /// For a check about a scene: when, and to whom.
        std::int64_t tick = 0;
        std::string agent;
    };

    std::string name;
    Status state = Status::waiting;
    /// False while it is about an earlier version of the file.
    bool current = false;
    std::uint64_t seed = 0;
    std::vector<Difference> differences;
};

/// Runs the file's checks again after each edit. It begins only once the plan and the problems have been shown, on
/// a thread of its own, and gives up at the next edit.
class CheckRunner : public QObject {
    Q_OBJECT

public:
    explicit CheckRunner(Session& session, QObject* parent);

    /// One for each check of the document as it is now.
    [[nodiscard]] const std::vector<CheckReport>& reports() const { return reports_; }
    /// Null unless `item` is a check.
    [[nodiscard]] const CheckReport* report_on(const Path& item) const;
    [[nodiscard]] std::size_t count(CheckReport::Status state) const;
    /// How many have still to run.
    [[nodiscard]] std::size_t pending() const;

Q_SIGNALS:
    void changed();

private:
    void invalidate();
    void start();

    Session& session_;
    std::vector<CheckReport> reports_;
    bool started_ = false;
    LatestJob job_;
};

}  // namespace ploy::editor
