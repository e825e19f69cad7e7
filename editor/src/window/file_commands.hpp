#pragma once

#include <QMessageBox>
#include <QSettings>

#include "document/recovery.hpp"
#include "document/storage.hpp"
#include "session/session.hpp"
#include "window/banners.hpp"

namespace ploy::editor {

/// Opening, saving and closing, with every question that keeps work from being lost.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget& window, Banners& banners, QSettings& settings,
                 const QString& recovery_folder);

    [[nodiscard]] const QString& path() const { return storage_.path(); }
    /// The file's name, or what stands for it.
    [[nodiscard]] QString title() const;
    [[nodiscard]] QStringList recent() const;

    /// Starts a new, unsaved document.
    void start_from(const model::Document& contents);
    /// Starts from a copy, so that saving never changes the sample.
    void open_sample(const QString& path);
    /// The same, but it shows no error.
    Result<> open_copy_quietly(const QString& path);
    void choose_and_open();
    void open(const QString& path);
    /// Asks nothing and shows no error.
    Result<> open_quietly(const QString& path);
    void report_unopened(const QString& path, const Error& error);
    /// Puts a file at the top of the recent ones.
    void remember(const QString& path);
    bool save();
    bool save_as();
    /// Offers to save first. False if the user would rather stay.
    bool may_discard();
    void close();
    /// Names the file that describes the game's own strategies and senses.
    void choose_manifest();
    void choose_include();
    void offer_recovery();

Q_SIGNALS:
    void opened();
    void closed();
    void path_changed();
    /// `open` was given a recording, which leaves the document as it is.
    void recording_requested(const QString& path);

private:
    void finish_typing() const;
    bool write(const QString& target);
    /// Includes and the manifest are named from the file's folder, which Save As can change.
    void rebase_links(const QString& target);
    void handle_disk_change();
    void reload();
    void follow_file();
    void follow_manifest();
    QMessageBox::StandardButton tell(QMessageBox::Icon mark, const QString& text,
                                     QMessageBox::StandardButtons buttons = QMessageBox::Ok);

    Session& session_;
    QWidget& window_;
    Banners& banners_;
    QSettings& settings_;
    Storage storage_;
    Recovery recovery_;
    QString manifest_;
};

}  // namespace ploy::editor
