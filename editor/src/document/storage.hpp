#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "document/editor_document.hpp"

namespace ploy::editor {

/// Ties a Document to its file: reads it, writes it, and notices when something else writes it.
class Storage : public QObject {
    Q_OBJECT

public:
    explicit Storage(EditorDocument& document);

    /// Empty for a document that has never been saved.
    [[nodiscard]] const QString& path() const { return path_; }
    /// What the file holds and the document does not, so that saving over it would lose it. Empty if nothing.
    [[nodiscard]] const QString& left_out() const { return left_out_; }
    /// Whether something else has written the file since it was last read or written here.
    [[nodiscard]] bool differs_on_disk() const;

    /// On failure the document stays as it was.
    Result<> open(const QString& path);
    /// Starts a document that is not on disk. With a `path`, it counts as that file with unsaved changes.
    void adopt(const model::Document& contents, const QString& path = {});
    /// Takes the file's new contents as one step, which can be undone.
    Result<> reload();
    /// Takes the file on disk as known, so that saving replaces it without another question.
    void accept_disk();
    /// On failure the old file is whole, and the document still counts as modified.
    Result<> save(const QString& path);

Q_SIGNALS:
    void path_changed();
    void changed_on_disk();

private:
    Result<model::Document> read(const QString& path);
    void follow(const QString& path);
    void look_at_disk();
    void watch_includes();

    EditorDocument& document_;
    QString path_;
    QString left_out_;
    std::string known_bytes_;
    QFileSystemWatcher watcher_;
    QFileSystemWatcher include_watcher_;
    /// Debounces notices of a change, since other programs write a file in several steps.
    QTimer settle_;
};

}  // namespace ploy::editor
