#pragma once

#include <QObject>
#include <QThreadPool>
#include <atomic>
#include <functional>

namespace ploy::editor {

/// Runs work off the UI thread where only the newest request matters. One that has not begun is dropped when
/// another comes, and one that has can see that it is no longer wanted.
class LatestJob {
public:
    class Ticket {
    public:
        Ticket(LatestJob& job, std::uint64_t number) : job_(&job), number_(number) {}
        [[nodiscard]] bool wanted() const { return job_->newest_ == number_; }
        /// Runs `receive` on the UI thread, if no newer request has been made by then.
        void deliver(std::function<void()> receive) const {
            const auto if_wanted = [ticket = *this, receive = std::move(receive)] {
                if (ticket.wanted()) receive();
            };
            QMetaObject::invokeMethod(&job_->inbox_, if_wanted, Qt::QueuedConnection);
        }

    private:
        LatestJob* job_;
        std::uint64_t number_;
    };

    /// A second thread lets new work begin before old work has noticed that it is cancelled.
    LatestJob() { pool_.setMaxThreadCount(2); }
    ~LatestJob() { cancel(); }

    void start(std::function<void(const Ticket&)> work) {
        cancel();
        pool_.start([ticket = Ticket(*this, newest_), work = std::move(work)] { work(ticket); });
    }
    void cancel() {
        ++newest_;
        pool_.clear();
    }

private:
    std::atomic<std::uint64_t> newest_ = 0;
    QObject inbox_;
    /// Last, so that it waits for the work before the rest goes.
    QThreadPool pool_;
};

}  // namespace ploy::editor
