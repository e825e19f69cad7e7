#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>
#include <memory>
#include <vector>

#include "document/storage.hpp"

namespace ploy::editor {

/// Work that was unsaved when an editor crashed. While this object holds the lock, no other editor offers it.
struct UnsavedCopy {
    QString copy;
    /// The file that was being edited. Empty if it had none.
    QString origin;
    QDateTime time;
    std::shared_ptr<QLockFile> lock;
};

/// Keeps a copy of unsaved work in a folder, at most half a second behind, until it is saved or given up.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(EditorDocument& document, Storage& storage, QString folder);
    /// A normal end: the user has already saved the work or given it up.
    ~Recovery() override;

    /// Newest first.
    [[nodiscard]] std::vector<UnsavedCopy> unsaved_copies() const;
    /// Opens the copy as the document, with unsaved changes.
    Result<> restore(const UnsavedCopy& unsaved);
    static void discard(const UnsavedCopy& unsaved);

Q_SIGNALS:
    void failed(const QString& reason);

private:
    void update_copy();

    EditorDocument& document_;
    Storage& storage_;
    QString folder_;
    QString copy_;
    QLockFile lock_;
    QTimer delay_;
    /// One thread, so that writes and removals keep their order.
    QThreadPool writer_;
};

}  // namespace ploy::editor
