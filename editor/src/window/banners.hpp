#pragma once

#include <QWidget>
#include <functional>
#include <map>

#include "look/icons.hpp"

namespace ploy::editor {

/// Messages across the top of the window, which stay until they are answered but block nothing.
class Banners : public QWidget {
public:
    enum class Topic { recovery, recovery_failed, changed_on_disk, left_out, manifest };
    struct Reply {
        QString text;
        std::function<void()> act;
    };

    Banners();
    /// Replaces any banner on the same topic. Every reply also takes the banner away.
    void post(Topic topic, const QString& message, const std::vector<Reply>& replies = {{"Dismiss", {}}});
    void withdraw(Topic topic);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::map<Topic, QWidget*> shown_;
};

}  // namespace ploy::editor
