#include "window/file_commands.hpp"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QLocale>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>

#include "document/strings.hpp"
#include "look/wording.hpp"
#include "ploy/json/load.hpp"
#include "recording/loaded_recording.hpp"

namespace ploy::editor {
namespace {

constexpr const char* file_filter = "Ploy files (*.ploy.json);;All files (*)";
constexpr const char* open_filter = "Ploy files and recordings (*.ploy.json *.ployrec);;All files (*)";
constexpr qsizetype most_recent = 8;

Path manifest_key() { return Path() / "editor" / "manifest"; }

QString name_or_untitled(const Value& root) {
    const QString name = qt(root["name"].text()).simplified();
    return name.isEmpty() ? "Untitled" : name;
}

QString first_lines(const Error& error) { return qt(error.message()).trimmed().section('\n', 0, 7); }

}  // namespace

FileCommands::FileCommands(Session& session, QWidget& window, Banners& banners, QSettings& settings,
                           const QString& recovery_folder)
    : session_(session),
      window_(window),
      banners_(banners),
      settings_(settings),
      storage_(session.document()),
      recovery_(session.document(), storage_, recovery_folder) {
    connect(&storage_, &Storage::path_changed, this, &FileCommands::follow_file);
    connect(&storage_, &Storage::changed_on_disk, this, &FileCommands::handle_disk_change);
    connect(&session.document(), &EditorDocument::changed, this, &FileCommands::follow_manifest);
    connect(&session, &Session::open_requested, this, &FileCommands::open, Qt::QueuedConnection);
    connect(&recovery_, &Recovery::failed, this, [this](const QString& reason) {
        banners_.post(Banners::Topic::recovery_failed, "Unsaved work would not survive a crash. " + reason.trimmed());
    });
}

QString FileCommands::title() const {
    return path().isEmpty() ? name_or_untitled(session_.document().root()) : QFileInfo(path()).fileName();
}
QStringList FileCommands::recent() const { return settings_.value("recent").toStringList(); }

QMessageBox::StandardButton FileCommands::tell(QMessageBox::Icon mark, const QString& text,
                                               QMessageBox::StandardButtons buttons) {
    QMessageBox box(mark, "Ploy", {}, buttons, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setText(plain_message(text));
    if (QAbstractButton* discard = box.button(QMessageBox::Discard)) discard->setText("Discard Changes");
    if (QAbstractButton* elsewhere = box.button(QMessageBox::Retry)) {
        elsewhere->setText("Save &As…");
        box.setEscapeButton(QMessageBox::Ok);
    }
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void FileCommands::start_from(const model::Document& contents) {
    if (!may_discard()) return;
    storage_.adopt(contents);
    Q_EMIT opened();
}

void FileCommands::open_sample(const QString& path) {
    if (const auto done = open_copy_quietly(path); !done) tell(QMessageBox::Critical, first_lines(done.error()));
}

Result<> FileCommands::open_copy_quietly(const QString& path) {
    // The copy has no folder to include from, so it takes in all that the file includes.
    json::File own = json::read_file(path.toStdU16String());
    const auto includes = json::Includes::read(own.document.include, path.toStdU16String());
    json::File file = includes.merge(std::move(own));
    if (has_errors(file.diagnostics)) return Error(std::move(file.diagnostics));
    start_from(file.document);
    return {};
}

void FileCommands::choose_and_open() {
    const QString chosen =
        QFileDialog::getOpenFileName(&window_, "Open", QFileInfo(recent().value(0)).path(), open_filter);
    if (!chosen.isEmpty()) open(chosen);
}

void FileCommands::open(const QString& path) {
    if (is_recording(path)) return Q_EMIT recording_requested(path);
    if (!may_discard()) return;
    if (const auto done = open_quietly(path); !done) report_unopened(path, done.error());
}

void FileCommands::report_unopened(const QString& path, const Error& error) {
    tell(QMessageBox::Critical, "“" + QFileInfo(path).fileName() + "” cannot be opened.\n\n" + first_lines(error));
}

void FileCommands::remember(const QString& path) {
    QStringList files = recent();
    files.removeAll(path);
    files.prepend(path);
    settings_.setValue("recent", files.mid(0, most_recent));
}

Result<> FileCommands::open_quietly(const QString& path) {
    auto done = storage_.open(path);
    if (done) Q_EMIT opened();
    return done;
}

void FileCommands::finish_typing() const {
    // A name is written when its field loses the focus.
    if (QPointer<QWidget> focused = QApplication::focusWidget()) {
        focused->clearFocus();
        if (focused && focused->isVisible()) focused->setFocus();
    }
}

bool FileCommands::save() {
    finish_typing();
    return path().isEmpty() ? save_as() : write(path());
}

bool FileCommands::save_as() {
    finish_typing();
    const QString name =
        name_or_untitled(session_.document().root()).toLower().replace(QRegularExpression("\\W+"), "_");
    const QString proposed = QFileInfo(recent().value(0)).dir().filePath(name + ".ploy.json");
    QFileDialog dialog(&window_, "Save As", path().isEmpty() ? proposed : path(), file_filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("ploy.json");
    return dialog.exec() == QDialog::Accepted && write(dialog.selectedFiles().front());
}

bool FileCommands::write(const QString& target) {
    QString loss = storage_.left_out();
    if (storage_.differs_on_disk()) loss = "Another program has changed this file, and saving replaces its changes.";
    if (target == path() && !loss.isEmpty() &&
        tell(QMessageBox::Warning, loss + "\n\nSave anyway?", QMessageBox::Save | QMessageBox::Cancel) !=
            QMessageBox::Save) {
        return false;
    }
    const int steps = session_.document().history().index();
    if (target != path()) rebase_links(target);
    if (const auto done = storage_.save(target); !done) {
        session_.document().history().setIndex(steps);
        // This also replaces the note of an earlier save.
        Q_EMIT session_.status_message("Not saved");
        const auto reply =
            tell(QMessageBox::Critical,
                 "Your changes are not saved. The file on disk is as it was.\n\n" + first_lines(done.error()),
                 QMessageBox::Ok | QMessageBox::Retry);
        return reply == QMessageBox::Retry && save_as();
    }
    Q_EMIT session_.status_message("Saved " + title());
    return true;
}

void FileCommands::rebase_links(const QString& target) {
    const QDir before = QFileInfo(path()).dir();
    const QDir after = QFileInfo(target).dir();
    session_.document().edit("Move links", [&](Edit& edit) {
        std::vector<Path> links{manifest_key()};
        for (std::size_t i = 0; i < edit.at(Path() / "include").items().size(); ++i)
            links.push_back(Path() / "include" / i);
        for (const Path& link : links) {
            const QString named = qt(edit.at(link).text());
            // An untitled document's relative paths are meant for wherever it is first saved.
            if (named.isEmpty() || (path().isEmpty() && QDir::isRelativePath(named))) continue;
            edit.set(link, after.relativeFilePath(before.absoluteFilePath(named)).toStdString());
        }
    });
}

bool FileCommands::may_discard() {
    finish_typing();
    if (!session_.document().modified()) return true;
    const auto reply = tell(QMessageBox::Question, "Save the changes to “" + title() + "”?",
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return reply == QMessageBox::Discard || (reply == QMessageBox::Save && save());
}

void FileCommands::close() {
    if (!may_discard()) return;
    storage_.adopt({});
    Q_EMIT closed();
}

void FileCommands::follow_file() {
    banners_.withdraw(Banners::Topic::changed_on_disk);
    banners_.withdraw(Banners::Topic::left_out);
    if (!storage_.left_out().isEmpty()) banners_.post(Banners::Topic::left_out, storage_.left_out());
    if (!path().isEmpty()) remember(path());
    follow_manifest();
    Q_EMIT path_changed();
}

void FileCommands::handle_disk_change() {
    finish_typing();
    if (!session_.document().modified()) return reload();
    banners_.post(Banners::Topic::changed_on_disk,
                  "Another program has changed “" + title() + "”, and you have unsaved changes here.",
                  {{"Re&load", [this] { reload(); }}, {"&Keep Mine", [this] { storage_.accept_disk(); }}});
}

void FileCommands::reload() {
    if (const auto done = storage_.reload()) {
        Q_EMIT session_.status_message("Reloaded " + title() +
                                       ", which changed on disk. Undo brings the earlier version back.");
    } else {
        banners_.post(Banners::Topic::changed_on_disk,
                      "The file has changed on disk and cannot be read, so the earlier version is shown.\n" +
                          first_lines(done.error()));
    }
}

void FileCommands::choose_manifest() {
    const QString chosen =
        QFileDialog::getOpenFileName(&window_, "Use a Game's Manifest", QFileInfo(path()).path(), "Manifests (*.json)");
    if (chosen.isEmpty()) return;
    manifest_.clear();
    const QString named = path().isEmpty() ? chosen : QFileInfo(path()).dir().relativeFilePath(chosen);
    session_.document().set("Use manifest", manifest_key(), named.toStdString());
    follow_manifest();
}

void FileCommands::choose_include() {
    if (path().isEmpty() && !save()) return;
    const QString chosen =
        QFileDialog::getOpenFileName(&window_, "Include a File", QFileInfo(path()).path(), file_filter);
    if (chosen.isEmpty()) return;
    const std::string named = QFileInfo(path()).dir().relativeFilePath(chosen).toStdString();
    session_.document().edit("Include a file", [&](Edit& edit) { edit.append(Path() / "include", named); });
}

void FileCommands::follow_manifest() {
    const QString named = qt(session_.document().at(manifest_key()).text());
    const QString wanted = named.isEmpty() ? named : QDir::cleanPath(QFileInfo(path()).dir().absoluteFilePath(named));
    if (std::exchange(manifest_, wanted) == wanted) return;
    banners_.withdraw(Banners::Topic::manifest);
    if (const auto read = session_.use_manifest(wanted); !read) {
        banners_.post(Banners::Topic::manifest, "The game's manifest cannot be read.\n" + first_lines(read.error()),
                      {{"Stop Using It", [this] { session_.document().set("Drop manifest", manifest_key(), {}); }},
                       {"Dismiss", {}}});
    }
}

void FileCommands::offer_recovery() {
    const auto unsaved_copies = recovery_.unsaved_copies();
    if (unsaved_copies.empty()) return;
    const UnsavedCopy& unsaved = unsaved_copies.front();
    const auto offer_next = [this] { QTimer::singleShot(0, this, &FileCommands::offer_recovery); };
    const auto restore = [this, unsaved] {
        if (!may_discard()) return;
        if (const auto done = recovery_.restore(unsaved)) {
            Q_EMIT opened();
        } else {
            tell(QMessageBox::Critical, "The work cannot be restored.\n\n" + first_lines(done.error()));
        }
    };
    const auto discard = [unsaved, offer_next] {
        Recovery::discard(unsaved);
        offer_next();
    };
    const QString name =
        unsaved.origin.isEmpty() ? "an untitled file" : "“" + QFileInfo(unsaved.origin).fileName() + "”";
    banners_.post(Banners::Topic::recovery,
                  "Ploy closed before your changes to " + name + " were saved (" +
                      QLocale().toString(unsaved.time, "d MMM, hh:mm") + ").",
                  {{"Re&store", restore}, {"Discard", discard}, {"La&ter", {}}});
}

}  // namespace ploy::editor
