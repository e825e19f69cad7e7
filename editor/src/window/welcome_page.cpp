#include "window/welcome_page.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QPainter>
#include <QPushButton>

#include "arena/figure.hpp"
#include "document/strings.hpp"
#include "ploy/json/load.hpp"
#include "window/file_commands.hpp"
#include "window/robot_template.hpp"

namespace ploy::editor {
namespace {

class RobotLogo : public QWidget {
public:
    RobotLogo() { setFixedSize(104, 104); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setTransform({0, -40, -40, 0, 52, 60});
        const std::vector<Limb> figure{{LimbRole::legs, LimbLook::plain, {}, 1},
                                       {LimbRole::head, LimbLook::plain, {0.2, 0}, 1},
                                       {LimbRole::arm, LimbLook::saw, {0.2, 0.7}, 1},
                                       {LimbRole::arm, LimbLook::laser, {0.2, -0.7}, 1}};
        paint_figure(painter, figure, {.team = series_colour(1)});
    }
};

QLayout* titled_list(const QString& title, RowList* list) {
    auto* heading = new Label(title);
    heading->setFont(scaled_font(1.1, true));
    list->setAccessibleName(title);
    list->setHeaderHidden(true);
    list->setFrameShape(QFrame::StyledPanel);
    list->stretch_column(1);
    auto* column = column_layout(nullptr, 0, 6);
    column->addWidget(heading);
    column->addWidget(list);
    return column;
}

}  // namespace

QStringList sample_files() {
    const QDir installed(QCoreApplication::applicationDirPath() + "/../share/ploy/samples");
    QStringList paths;
    for (const QFileInfo& file :
         (installed.exists() ? installed : QDir(PLOY_SAMPLES)).entryInfoList({"*.ploy.json"}, QDir::Files)) {
        paths.append(file.absoluteFilePath());
    }
    return paths;
}

WelcomePage::WelcomePage(FileCommands& files)
    : files_(files), recent_(new RowList({"File", "Folder"})), samples_(new RowList({"Sample", "About"})) {
    auto* title = new Label("Ploy");
    title->setFont(scaled_font(2.6, true));
    auto* words = column_layout(nullptr, 0, 0);
    words->addStretch();
    words->addWidget(title);
    words->addWidget(new Label("Say what an agent wants and what it can do. It works out the rest.", ColourId::muted));
    words->addStretch();
    auto* header = row_layout(nullptr, 0, 18);
    header->addWidget(new RobotLogo);
    header->addLayout(words, 1);

    auto* starts = row_layout(nullptr, 0, 8);
    const auto start = [&](Icon shape, const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(icon(shape), ' ' + text);
        button->setAccessibleName(text);
        button->setMinimumHeight(38);
        connect(button, &QPushButton::clicked, this, act);
        starts->addWidget(button);
    };
    start(Icon::agent, "New robot from a template", [this] { files_.start_from(robot_template()); });
    start(Icon::file, "New empty file", [this] { files_.start_from({}); });
    start(Icon::folder, "Open…", [this] { files_.choose_and_open(); });
    recent_->set_hint("Files that you open or save will be listed here.");
    samples_->set_hint("No samples are installed.");

    auto* page = new QWidget;
    page->setMaximumSize(860, 640);
    auto* column = column_layout(page, 12, 16);
    column->addLayout(header);
    column->addLayout(starts);
    column->addLayout(titled_list("Samples", samples_), 3);
    column->addLayout(titled_list("Recent", recent_), 2);
    row_layout(this)->addWidget(page);
}

void WelcomePage::showEvent(QShowEvent* /*event*/) {
    recent_->refill([&] {
        for (const QString& path : files_.recent()) {
            const QFileInfo file(path);
            if (file.exists())
                recent_->add_row(Icon::file, {file.fileName(), file.path()}, [this, path] { files_.open(path); });
        }
    });
    samples_->refill([&] {
        for (const QString& path : sample_files()) {
            const model::Document sample = json::read_file(path.toStdU16String()).document;
            const QString name = sample.name.empty() ? QFileInfo(path).baseName() : qt(sample.name);
            samples_->add_row(Icon::scene, {capitalised(name), qt(sample.notes.description).remove('`')},
                              [this, path] { files_.open_sample(path); });
        }
    });
}

}  // namespace ploy::editor
