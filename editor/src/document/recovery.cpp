#include "document/recovery.hpp"

#include <QDir>
#include <QUuid>

#include "document/strings.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

QString origin_file(const QString& copy) { return copy + ".origin"; }
QString lock_file(const QString& copy) { return copy + ".lock"; }

void remove_copy(const QString& copy) {
    QFile::remove(copy);
    QFile::remove(origin_file(copy));
}

}  // namespace

Recovery::Recovery(EditorDocument& document, Storage& storage, QString folder)
    : document_(document),
      storage_(storage),
      folder_(std::move(folder)),
      copy_(QDir(folder_).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".ploy.json")),
      lock_(lock_file(copy_)) {
    writer_.setMaxThreadCount(1);
    lock_.setStaleLockTime(0);
    delay_.setSingleShot(true);
    delay_.setInterval(400);
    // A running timer is left alone, or steady typing would put the copy off for ever.
    const auto schedule = [this] {
        if (!delay_.isActive()) delay_.start();
    };
    connect(&document_, &EditorDocument::changed, this, schedule);
    connect(&document_.history(), &QUndoStack::cleanChanged, this,
            [this, schedule](bool clean) { clean ? update_copy() : schedule(); });
    connect(&delay_, &QTimer::timeout, this, &Recovery::update_copy);
}

Recovery::~Recovery() {
    writer_.waitForDone();
    remove_copy(copy_);
}

void Recovery::update_copy() {
    if (!document_.modified()) return writer_.start([this] { remove_copy(copy_); });
    if (!lock_.isLocked() && QDir().mkpath(folder_)) lock_.tryLock(0);
    writer_.start([this, contents = document_.own_model(), origin = storage_.path().toStdString()] {
        auto written = json::write_bytes(origin_file(copy_).toStdU16String(), origin);
        if (written) written = json::write_bytes(copy_.toStdU16String(), json::write_text(contents));
        if (!written) Q_EMIT failed(qt(written.error().message()));
    });
}

std::vector<UnsavedCopy> Recovery::unsaved_copies() const {
    std::vector<UnsavedCopy> found;
    for (const QFileInfo& file : QDir(folder_).entryInfoList({"*.ploy.json"}, QDir::Files, QDir::Time)) {
        // The lock of a process that has died can be taken.
        auto lock = std::make_shared<QLockFile>(lock_file(file.filePath()));
        lock->setStaleLockTime(0);
        if (!lock->tryLock(0)) continue;
        const auto origin = json::read_bytes(origin_file(file.filePath()).toStdU16String());
        found.push_back({file.filePath(), origin ? qt(*origin) : QString(), file.lastModified(), std::move(lock)});
    }
    return found;
}

Result<> Recovery::restore(const UnsavedCopy& unsaved) {
    json::File file = json::read_file(unsaved.copy.toStdU16String());
    if (file.coverage == json::Coverage::none) return Error(std::move(file.diagnostics));
    storage_.adopt(file.document, unsaved.origin);
    document_.history().resetClean();
    update_copy();
    writer_.waitForDone();
    if (QFile::exists(copy_)) discard(unsaved);
    return {};
}

void Recovery::discard(const UnsavedCopy& unsaved) { remove_copy(unsaved.copy); }

}  // namespace ploy::editor
