#include "document/storage.hpp"

#include <QFileInfo>

#include "document/strings.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {

Storage::Storage(EditorDocument& document) : document_(document) {
    settle_.setSingleShot(true);
    settle_.setInterval(200);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (watcher_.files().isEmpty()) settle_.start();
    });
    connect(&settle_, &QTimer::timeout, this, &Storage::look_at_disk);
    connect(&document_, &EditorDocument::behaviour_changed, this, &Storage::watch_includes);
    connect(&include_watcher_, &QFileSystemWatcher::fileChanged, this,
            [this] { QTimer::singleShot(settle_.interval(), this, [this] { document_.read_includes(path_); }); });
}

bool Storage::differs_on_disk() const {
    if (path_.isEmpty()) return false;
    const auto bytes = json::read_bytes(path_.toStdU16String());
    return bytes && *bytes != known_bytes_;
}

Result<model::Document> Storage::read(const QString& path) {
    auto bytes = json::read_bytes(path.toStdU16String());
    if (!bytes) return bytes.error();
    json::File file = json::read_text(*bytes, QFileInfo(path).fileName().toStdString());
    if (file.coverage == json::Coverage::none) return Error(std::move(file.diagnostics));

    known_bytes_ = *std::move(bytes);
    left_out_ = file.has_comments ? "This file has comments, which saving drops." : "";
    if (file.coverage == json::Coverage::partial) {
        constexpr std::size_t most = 4;
        const std::span all(file.diagnostics);
        left_out_ = "This file has mistakes, and saving drops whatever the editor could not make out:\n" +
                    qt(to_string(all.first(std::min(most, all.size())))).trimmed();
        if (all.size() > most) left_out_ += "\nand " + QString::number(all.size() - most) + " more";
    }
    return std::move(file.document);
}

Result<> Storage::open(const QString& path) {
    const auto contents = read(path);
    if (!contents) return contents.error();
    document_.reset(*contents, QFileInfo(path).absoluteFilePath());
    follow(path);
    return {};
}

void Storage::adopt(const model::Document& contents, const QString& path) {
    left_out_.clear();
    // Reading the file shows what saving over it would lose. It need not still be there.
    if (!path.isEmpty() && !read(path)) known_bytes_.clear();
    document_.reset(contents, path);
    if (!path.isEmpty()) document_.history().resetClean();
    follow(path);
}

Result<> Storage::reload() {
    const auto contents = read(path_);
    if (!contents) return contents.error();
    document_.edit("Reload", [&](Edit& edit) { edit.become(json::to_value(*contents)); });
    document_.history().setClean();
    Q_EMIT path_changed();
    return {};
}

void Storage::accept_disk() {
    if (auto bytes = json::read_bytes(path_.toStdU16String())) known_bytes_ = *std::move(bytes);
    document_.history().resetClean();
}

Result<> Storage::save(const QString& path) {
    std::string text = document_.text();
    if (auto written = json::write_bytes(path.toStdU16String(), text); !written) return written;
    known_bytes_ = std::move(text);
    left_out_.clear();
    document_.history().setClean();
    if (path != path_) document_.read_includes(QFileInfo(path).absoluteFilePath());
    follow(path);
    return {};
}

void Storage::follow(const QString& path) {
    const QFileInfo file(path);
    path_ = path.isEmpty() ? QString() : file.absoluteFilePath();
    const QStringList watched = watcher_.files() + watcher_.directories();
    if (!watched.isEmpty()) watcher_.removePaths(watched);
    if (file.exists()) watcher_.addPaths({path_, file.absolutePath()});
    Q_EMIT path_changed();
}

void Storage::watch_includes() {
    QStringList wanted = document_.included_files();
    wanted.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    if (wanted == include_watcher_.files()) return;
    if (!include_watcher_.files().isEmpty()) include_watcher_.removePaths(include_watcher_.files());
    if (!wanted.isEmpty()) include_watcher_.addPaths(wanted);
}

void Storage::look_at_disk() {
    if (path_.isEmpty()) return;
    if (!QFileInfo::exists(path_)) return document_.history().resetClean();
    // Replacing a file ends the watch on it.
    if (watcher_.files().isEmpty()) watcher_.addPath(path_);
    if (differs_on_disk()) Q_EMIT changed_on_disk();
}

}  // namespace ploy::editor
