#include <QDir>
#include <QImage>
#include <QProcess>
#include <QStandardPaths>
#include <csignal>

#include "designer.hpp"
#include "document/strings.hpp"
#include "ploy/json/load.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace ploy::editor {
namespace {

class FilesTest : public Designer {
protected:
    void edit_cost(const char* cost = "7") {
        click_row("Outline", "close_in");
        fill("/actions/1/cost", cost);
    }
    [[nodiscard]] std::string on_disk_with(const char* from, const char* to) const {
        return qt(on_disk()).replace(from, to).toStdString();
    }
    /// The unsaved work in a state folder.
    static std::optional<model::Document> copy_in(const QString& state) {
        const auto copies = QDir(state + "/recovery").entryInfoList({"*.ploy.json"});
        if (copies.isEmpty()) return std::nullopt;
        return json::read_file(copies[0].filePath().toStdString()).document;
    }
    void restart(const QString& state) {
        window.reset();
        window = std::make_unique<MainWindow>(state);
        window->show();
        settle();
    }
};

TEST_F(FilesTest, SavingChangesNoByteAndAnEditOnlyItsOwnLine) {
    open_robot();
    const QStringList before = qt(on_disk()).split('\n');
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_EQ(qt(on_disk()).split('\n'), before);

    edit_cost();
    EXPECT_TRUE(window->isWindowModified());
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_FALSE(window->isWindowModified());
    const QStringList after = qt(on_disk()).split('\n');
    ASSERT_EQ(after.size(), before.size());
    int changed = 0;
    for (qsizetype line = 0; line < after.size(); ++line) changed += after[line] != before[line] ? 1 : 0;
    EXPECT_EQ(changed, 1);
}

TEST_F(FilesTest, MistakesAndAHalfTypedNameAreSavedToo) {
    open_robot();
    edit_cost("2 +");
    fill("/actions/1/name", "rush");
    press(Qt::CTRL | Qt::Key_S);
    const model::Action saved = json::read_text(on_disk()).document.actions.at(1);
    EXPECT_EQ(saved.cost, model::Quantity("2 +"));
    EXPECT_EQ(saved.name, "rush");
}

#ifdef Q_OS_UNIX
TEST_F(FilesTest, AFullDiskIsReportedAndLeavesTheOldFileWhole) {
    open_robot();
    const std::string before = on_disk();
    edit_cost();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    will_answer("OK");
    press(Qt::CTRL | Qt::Key_S);
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_TRUE(asked.contains("not saved")) << asked.toStdString();
    EXPECT_EQ(on_disk(), before);
    EXPECT_TRUE(window->isWindowModified());
}

TEST_F(FilesTest, AReadOnlyFolderIsReportedAndSavingWorksOnceItIsWritable) {
    open_robot();
    const std::string before = on_disk();
    edit_cost();
    // Root may write anywhere, so it saves as someone else.
    constexpr uid_t nobody = 65534;
    const uid_t self = geteuid();
    ASSERT_EQ(chmod(qPrintable(file_path()), 0666), 0);
    ASSERT_EQ(chmod(qPrintable(folder.path()), 0555), 0);
    if (self == 0 && seteuid(nobody) != 0) GTEST_SKIP() << "root cannot become another user here";
    will_answer("OK");
    press(Qt::CTRL | Qt::Key_S);
    ASSERT_EQ(seteuid(self), 0);
    ASSERT_EQ(chmod(qPrintable(folder.path()), 0700), 0);
    EXPECT_TRUE(asked.contains("not saved") && asked.contains("Permission denied")) << asked.toStdString();
    EXPECT_EQ(on_disk(), before);
    EXPECT_TRUE(window->isWindowModified());
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_EQ(on_disk(), document().text());
}
#endif

TEST_F(FilesTest, AReadOnlyFileIsReportedAndLeftAlone) {
    open_robot();
    const std::string before = on_disk();
    edit_cost();
    ASSERT_TRUE(QFile::setPermissions(file_path(), QFile::ReadOwner));
    will_answer("OK");
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_TRUE(asked.contains("not saved")) << asked.toStdString();
    EXPECT_EQ(on_disk(), before);
    EXPECT_TRUE(window->isWindowModified());
}

TEST_F(FilesTest, ClosingAsks) {
    open_robot();
    edit_cost();
    will_answer("Cancel");
    press(Qt::CTRL | Qt::Key_Q);
    EXPECT_TRUE(window->isVisible());
    will_answer("Save");
    press(Qt::CTRL | Qt::Key_Q);
    EXPECT_FALSE(window->isVisible());
    EXPECT_EQ(json::read_text(on_disk()).document.actions.at(1).cost, model::Quantity(7.0));
}

TEST_F(FilesTest, AChangeOnDiskReloadsACleanDocumentEachTime) {
    open_robot();
    for (const auto& [from, to] : {std::pair{"My robot", "Theirs"}, {"Theirs", "Again"}}) {
        write_file(on_disk_with(from, to));
        wait_until([&, name = to] { return document().model().name == name; }, "the reload");
        EXPECT_FALSE(document().modified());
    }
}

TEST_F(FilesTest, AChangeOnDiskAsksAboutAnEditedDocument) {
    open_robot();
    edit_cost();
    write_file(on_disk_with("My robot", "Theirs"));
    wait_until([&] { return find_control("Reload") != nullptr; }, "the question");
    will_answer("Cancel");
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_TRUE(asked.contains("Another program"));
    EXPECT_EQ(json_at("/actions/1/cost"), "7");

    click(control("Reload"));
    EXPECT_EQ(document().model().name, "Theirs");
    press(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(json_at("/actions/1/cost"), "7");
}

TEST_F(FilesTest, SavingWarnsBeforeItDropsCommentsOrUnknownKeys) {
    for (const char* text : {"// mine\n{\"ploy\": 1}", R"({"ploy": 1, "fcts": []})"}) {
        open(text);
        will_answer("Cancel");
        press(Qt::CTRL | Qt::Key_S);
        EXPECT_TRUE(asked.contains("drops"));
        EXPECT_EQ(on_disk(), text);
    }
}

TEST_F(FilesTest, AFileThatIsNotJsonIsRefusedWithItsPlace) {
    open_robot();
    write_file("{\n  \"ploy\": 1,,\n}");
    will_answer("OK");
    window->files().open(file_path());
    EXPECT_TRUE(asked.contains("robot.ploy.json:2:")) << asked.toStdString();
    EXPECT_EQ(document().model().name, "My robot");
}

TEST_F(FilesTest, DocksTheThemeAndRecentFilesAreRemembered) {
    open_robot();
    menu("View", "Outline");
    menu("View", "Light Theme");
    window->close();
    apply_theme(Theme::dark);
    restart(folder.filePath("state"));
    EXPECT_EQ(current_theme(), Theme::light);
    click_row("Recent", "robot.ploy.json");
    EXPECT_EQ(document().model().name, "My robot");
    EXPECT_EQ(find_control("Outline"), nullptr);
}

TEST_F(FilesTest, UnsavedWorkIsCopiedUntilItIsSaved) {
    open_robot();
    edit_cost("77");
    wait_until([&] { return copy_in(folder.filePath("state")) == document().model(); }, "the copy");
    press(Qt::CTRL | Qt::Key_S);
    wait_until([&] { return !copy_in(folder.filePath("state")); }, "the copy to go");
}

#ifdef Q_OS_LINUX
/// The real program on an X server of its own, worked by xdotool.
TEST_F(FilesTest, WorkSurvivesAKilledEditorAndIsOfferedOnlyThen) {
    if (QStandardPaths::findExecutable("Xvfb").isEmpty() || QStandardPaths::findExecutable("xdotool").isEmpty())
        GTEST_SKIP() << "this needs Xvfb and xdotool";
    open_robot();
    const std::string before = on_disk();
    const std::unique_ptr<QProcess, void (*)(QProcess*)> server(new QProcess, [](QProcess* process) {
        // Killed outright, it would leave its socket behind.
        process->terminate();
        process->waitForFinished();
        delete process;
    });
    server->start("Xvfb", {"-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24"});
    wait_until([&] { return server->canReadLine(); }, "the X server");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("DISPLAY", ':' + server->readLine().trimmed());
    environment.insert("QT_QPA_PLATFORM", "xcb");
    environment.insert("XDG_DATA_HOME", folder.path());
    const QString state = folder.filePath("ploy");

    QProcess victim;
    victim.setProcessEnvironment(environment);
    victim.start(PLOY_EDITOR_PROGRAM, {file_path(), "--select", "close_in"});
    QProcess hands;
    hands.setProcessEnvironment(environment);
    hands.start("xdotool", {"search", "--sync", "--onlyvisible", "--name", "robot.ploy.json", "windowfocus", "--sync",
                            "key", "F2", "r", "u", "s", "h", "Return"});
    wait_until([&] { return copy_in(state).has_value(); }, "the copy");
    hands.waitForFinished();
    hands.start("xdotool", {"getwindowfocus", "getwindowgeometry"});
    hands.waitForFinished();
    const int height = hands.readAllStandardOutput().split('x').last().trimmed().toInt();
    EXPECT_TRUE(height > 600 && height < 700) << "a first window leaves room for its title bar, but is " << height;
    restart(state);
    EXPECT_EQ(find_control("Restore"), nullptr) << "the work of a living editor is its own";

    ASSERT_EQ(kill(static_cast<pid_t>(victim.processId()), SIGKILL), 0);
    ASSERT_TRUE(victim.waitForFinished());
    EXPECT_EQ(on_disk(), before);
    restart(state);
    click(control("Restore"));
    EXPECT_EQ(json_at("/actions/1/name"), R"("rush")");
    EXPECT_TRUE(window->isWindowModified());
    EXPECT_EQ(window->files().title(), "robot.ploy.json");

    will_answer("Discard Changes");
    press(Qt::CTRL | Qt::Key_Q);
    restart(state);
    EXPECT_EQ(find_control("Restore"), nullptr);
}
#endif

TEST(Program, SavesAScreenshotWithNoDisplayAndRefusesBadInput) {
    const QTemporaryDir folder;
    const auto run = [](const QStringList& arguments) {
        QProcess editor;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
        editor.setProcessEnvironment(environment);
        editor.start(PLOY_EDITOR_PROGRAM, arguments);
        editor.waitForFinished(-1);
        return editor.exitStatus() == QProcess::NormalExit ? editor.exitCode() : -1;
    };
    const QString picture = folder.filePath("out.png");
    EXPECT_EQ(run({"missing.ploy.json", "--screenshot", picture}), 2);
    EXPECT_EQ(run({"--screenshot", folder.filePath("no/such/folder.png")}), 2);
    EXPECT_EQ(run({"--colour"}), 2);
    EXPECT_EQ(run({"missing.ploy.json", "--copy", "--screenshot", picture}), 2);
    EXPECT_FALSE(QFile::exists(picture));
    ASSERT_EQ(run({"samples/duel.ploy.json", "--copy", "--tick", "60", "--screenshot", picture}), 0);
    EXPECT_EQ(QImage(picture).size(), QSize(1280, 720));
}

TEST(EditorProgram, FindsASampleFromAFolderWithNoneOfItsOwn) {
    const QTemporaryDir folder;
    const auto open_sentry = [&] {
        QProcess editor;
        editor.setWorkingDirectory(folder.path());
        editor.start(PLOY_EDITOR_PROGRAM, {"samples/sentry.ploy.json", "--screenshot", "out.png"});
        return editor.waitForFinished(-1) ? editor.exitCode() : -1;
    };
    EXPECT_EQ(open_sentry(), 0);
    ASSERT_TRUE(QDir(folder.path()).mkdir("samples"));
    EXPECT_EQ(open_sentry(), 2);
}

}  // namespace
}  // namespace ploy::editor
