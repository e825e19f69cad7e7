#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QFileInfo>
#include <QLoggingCategory>
#include <QScreen>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QThread>
#include <cstdio>

#include "arena/arena_view.hpp"
#include "document/strings.hpp"
#include "look/theme.hpp"
#include "recording/recording_commands.hpp"
#include "recording/recording_view.hpp"
#include "window/file_commands.hpp"
#include "window/main_window.hpp"
#include "window/welcome_page.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

constexpr int bad_input = 2;

int refuse(const QString& message) {
    std::fprintf(stderr, "%s\n", qUtf8Printable(message.trimmed()));
    return bad_input;
}

void describe_options(QCommandLineParser& parser) {
    parser.setApplicationDescription("Design agents' behaviour, and watch them carry it out.");
    parser.addOptions({
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
        {"screenshot", "Save a picture of the window, and exit. This needs no display.", "OUT.png"},
        {"copy", "Open an unsaved copy of FILE, with all that it includes."},
        {"view", "Start in this view.", "behaviour|robot|arena|search|tournament"},
        {"scene", "Start on this scene.", "NAME"},
        {"select", "Start with this item, or this agent of a recording, selected.", "NAME"},
        {"tick", "Start the scene or the recording at this tick.", "N"},
        {"theme", "Use this theme, for this run only.", "dark|light"},
    });
    parser.addPositionalArgument("FILE", "The Ploy file or the recording to open.", "[FILE]");
}

Result<> apply_options(const QCommandLineParser& parser, MainWindow& window) {
    if (parser.isSet("theme")) {
        const qsizetype theme = QStringList{"dark", "light"}.indexOf(parser.value("theme"));
        if (theme < 0) return Error("--theme takes dark or light");
        apply_theme(static_cast<Theme>(theme));
    }
    if (parser.isSet("view")) {
        const QStringList views{"behaviour", "robot", "arena", "search", "tournament"};
        const qsizetype view = views.indexOf(parser.value("view"));
        if (view < 0) return Error("--view takes behaviour, robot, arena, search or tournament");
        window.workspace().show_view(static_cast<View>(view));
    }
    if (parser.isSet("scene")) {
        const auto names = names_in(window.session().document().root()["scenes"]);
        const auto scene = std::ranges::find(names, parser.value("scene").toStdString());
        if (scene == names.end()) return Error("the file has no scene `" + parser.value("scene").toStdString() + '`');
        window.session().document().select({Path() / "scenes" / static_cast<std::size_t>(scene - names.begin())});
    }
    RecordingPlayer& recording = window.workspace().recording().player();
    if (parser.isSet("select") && recording.loaded() != nullptr) {
        const std::string name = parser.value("select").toStdString();
        if (!recording.loaded()->track_of(name).valid()) return Error("the recording has no agent `" + name + '`');
        recording.select(name);
    } else if (parser.isSet("select")) {
        EditorDocument& document = window.session().document();
        const std::string name = parser.value("select").toStdString();
        const auto items = items_in(document.root());
        const auto item =
            std::ranges::find(items, name, [&](const Path& one) { return document.at(one)["name"].text(); });
        if (item == items.end()) return Error("nothing in the file is named `" + name + '`');
        document.select({*item});
    }
    if (parser.isSet("tick")) {
        bool whole = false;
        const uint tick = parser.value("tick").toUInt(&whole);
        if (!whole) return Error("--tick takes a whole number");
        recording.loaded() != nullptr ? recording.seek(tick) : window.workspace().arena().playback().seek(tick);
    }
    return {};
}

int save_screenshot(MainWindow& window, const QString& path) {
    // It must be settled several times in a row, because a result that arrives can start a layout or another request.
    for (int quiet = 0; quiet < 5; quiet = window.is_settled() ? quiet + 1 : 0) {
        QThread::msleep(5);
        QApplication::processEvents();
    }
    // A pipe or a device, such as `/dev/stdout`, has no suffix to tell the format by.
    return window.grab().save(path, QFileInfo(path).suffix().isEmpty() ? "PNG" : nullptr)
               ? 0
               : refuse(path + ": the picture cannot be saved; check the folder, and that the name ends in .png");
}

/// On the first run, the window and its frame may be more than a small screen holds.
void fit_to_screen(QWidget& window) {
    constexpr QSize frame(16, 48);
    const QSize room = window.screen()->availableSize() - frame;
    const bool has_saved_place = window.testAttribute(Qt::WA_Moved);
    if (has_saved_place || window.size().boundedTo(room) == window.size()) return;
    window.resize(window.size().boundedTo(room));
    window.setWindowState(Qt::WindowMaximized);
}

/// The sample that `samples/NAME` means in a folder with no `samples` of its own, as it does to the command.
std::optional<QString> sample_named(const QString& file) {
    const QFileInfo given(file);
    if (given.path() != "samples" || given.dir().exists()) return std::nullopt;
    for (const QString& sample : sample_files()) {
        if (QFileInfo(sample).fileName() == given.fileName()) return sample;
    }
    return std::nullopt;
}

int run_editor(const QCommandLineParser& parser) {
    const bool taking_screenshot = parser.isSet("screenshot");
    // A picture does not depend on the user's settings, nor change them.
    const auto scratch = taking_screenshot ? std::make_unique<QTemporaryDir>() : nullptr;
    MainWindow window(taking_screenshot ? scratch->path()
                                        : QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    if (!taking_screenshot) fit_to_screen(window);
    window.show();
    const QString file = parser.positionalArguments().value(0);
    if (const auto sample = sample_named(file); sample || (!file.isEmpty() && parser.isSet("copy"))) {
        if (const auto opened = window.files().open_copy_quietly(sample.value_or(file)); !opened)
            return refuse(qt(opened.error().message()));
    } else if (!parser.optionNames().isEmpty() && is_recording(file)) {
        // Options need what is in it, so it cannot be read in the background.
        if (const auto opened = window.recordings().open_quietly(file); !opened)
            return refuse(qt(opened.error().message()));
    } else if (taking_screenshot && !file.isEmpty()) {
        if (const auto opened = window.files().open_quietly(file); !opened) return refuse(qt(opened.error().message()));
    } else if (!file.isEmpty()) {
        window.files().open(file);
    }
    if (const auto applied = apply_options(parser, window); !applied) return refuse(qt(applied.error().message()));
    return taking_screenshot ? save_screenshot(window, parser.value("screenshot")) : QApplication::exec();
}

bool lacks_display() {
#ifdef Q_OS_LINUX
    return std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               qEnvironmentVariableIsEmpty);
#else
    return false;
#endif
}

/// Options are read before Qt looks for a display, so that help and mistakes need none.
int run(int argc, char** argv) {
    QCommandLineParser parser;
    describe_options(parser);
    {
        const QCoreApplication plain(argc, argv);
        if (!parser.parse(QCoreApplication::arguments()))
            return refuse(parser.errorText() + " See ploy-editor --help.");
        if (parser.isSet("help") || parser.isSet("version")) {
            std::fputs(parser.isSet("help") ? qUtf8Printable(parser.helpText()) : "ploy-editor " PLOY_VERSION "\n",
                       stdout);
            return 0;
        }
    }
    if (parser.positionalArguments().size() > 1) return refuse("ploy-editor opens one file at a time");
    if (lacks_display()) {
        if (!parser.isSet("screenshot"))
            return refuse("There is no display. Use --screenshot OUT.png, or `ploy simulate FILE`.");
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // That platform warns of everything that a window manager would do.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    QApplication application(argc, argv);
    QApplication::setApplicationName("ploy");
    QApplication::setDesktopFileName("ploy-editor");
    return run_editor(parser);
}

}  // namespace
}  // namespace ploy::editor

int main(int argc, char** argv) { return ploy::editor::run(argc, argv); }
