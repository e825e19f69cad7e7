#include "look/icons.hpp"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <array>
#include <cmath>

namespace ploy::editor {
namespace {

struct Drawing {
    ColourId colour_id;
    /// SVG path data on a grid of 16, to be stroked.
    const char* outline;
    /// More path data, to be filled too.
    const char* solid = "";
};

/// In the order of Icon.
constexpr std::array<Drawing, static_cast<std::size_t>(Icon::help) + 1> drawings{{
    {ColourId::muted, "M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3"},
    {ColourId::fact, "M5 4.5h6a3.5 3.5 0 0 1 0 7h-6a3.5 3.5 0 0 1 0-7z", "M11 7a1 1 0 1 0 .01 0z"},
    {ColourId::action, "M9 1.5l-5.5 7.5h4l-.5 5.5l5.5-7.5h-4z"},
    {ColourId::goal, "M3.5 14.5v-12.5M3.5 2.5h9.5l-2.5 3l2.5 3h-9.5"},
    {ColourId::fact, "M4.5 2.5h-2v11h2M11.5 2.5h2v11h-2M6 5.5h4M6 8h4M6 10.5h4"},
    {ColourId::goal, "M2 2v12h12M4.5 11.5c5.5 0 3.5-8 9.5-8"},
    {ColourId::part, "M8 1.5l5.6 3.2v6.6l-5.6 3.2l-5.6-3.2v-6.6zM8 6a2 2 0 1 0 .01 0z"},
    {ColourId::part, "M8 3a5 5 0 1 0 .01 0z", "M8 3a5 5 0 0 0 0 10z"},
    {ColourId::part, "M8 1.5l6.5 6.5l-6.5 6.5l-6.5-6.5z"},
    {ColourId::agent, "M2.5 5.5h11v8h-11zM8 5.5v-3M6 8.5v1.5M10 8.5v1.5", "M8 1.5a.7 .7 0 1 0 .01 0z"},
    {ColourId::agent, "M5.5 2.5h-3v11h3M10.5 2.5h3v11h-3", "M7 7h2v2h-2z"},
    {ColourId::scene, "M1.5 3.5l4.3-1.5l4.4 2l4.3-1.5v10l-4.3 1.5l-4.4-2l-4.3 1.5zM5.8 2v10M10.2 4v10"},
    {ColourId::scene, "M8 14.5l-3.8-5.5a4.6 4.6 0 1 1 7.6 0z", "M8 5.5a.9 .9 0 1 0 .01 0z"},
    {ColourId::scene, "M8 1.5l6.5 6.5l-6.5 6.5l-6.5-6.5z", "M8 6.2l1.8 1.8l-1.8 1.8l-1.8-1.8z"},
    {ColourId::scene, "M2 13.5l1-6l4-4.5l5 1.5l2 5l-1 4z"},
    {ColourId::scene, "M8 2a6 6 0 1 0 .01 0zM8 4.5v3.7l2.3 1.5"},
    {ColourId::muted, "M5.5 2.5h-2.5v12h10v-12h-2.5M5.5 1.5h5v2.5h-5zM5.5 8h5M5.5 11h3"},
    {ColourId::text, "M8 3v10M3 8h10"},
    {ColourId::muted, "M4.5 4.5l7 7M11.5 4.5l-7 7"},
    {ColourId::good, "M3 8.5l3.5 3.5l6.5-8"},
    {ColourId::muted, "M4 6l4 4l4-4"},
    {ColourId::muted, "M6 4l4 4l-4 4"},
    {ColourId::muted, "", "M8 3a.5 .5 0 1 0 .01 0zM8 7.5a.5 .5 0 1 0 .01 0zM8 12a.5 .5 0 1 0 .01 0z"},
    {ColourId::text, "M1.5 3h4.5l1.5 2h7v8.5h-13z"},
    {ColourId::text, "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5v-4.5h6v4.5"},
    {ColourId::text, "M5.5 3l-3 3l3 3M2.5 6h7.5a3.5 3.5 0 0 1 0 7h-3"},
    {ColourId::text, "M10.5 3l3 3l-3 3M13.5 6h-7.5a3.5 3.5 0 0 0 0 7h3"},
    {ColourId::muted, "M7 2.5a4.5 4.5 0 1 0 .01 0zM10.3 10.3l3.7 3.7"},
    {ColourId::muted, "M5.5 4.5l-3.5 3.5l3.5 3.5M10.5 4.5l3.5 3.5l-3.5 3.5"},
    {ColourId::action, "M1.5 2.5h4v4h-4zM10.5 9.5h4v4h-4zM5.5 4.5c4 0 1 7 5 7"},
    {ColourId::text, "M1.5 2.5h5v4h-5zM1.5 9.5h5v4h-5zM9.5 6h5v4h-5z"},
    {ColourId::text, "M2.5 6v-3.5h3.5M10 2.5h3.5v3.5M13.5 10v3.5h-3.5M6 13.5h-3.5v-3.5"},
    {ColourId::good, "", "M4.5 3l8.5 5l-8.5 5z"},
    {ColourId::text, "", "M4.5 3.5h1.5v9h-1.5zM10 3.5h1.5v9h-1.5z"},
    {ColourId::text, "M12.5 3.5v9", "M3.5 4l6 4l-6 4z"},
    {ColourId::text, "M3 8a5 5 0 1 0 1.6-3.7L2.5 6.2M2.5 2.7v3.5h3.5"},
    {ColourId::text, "M3.5 3.5v9", "M12.5 4l-6 4l6 4z"},
    {ColourId::action, "M12 2l-4 6.5h3l-.5 5.5l4-6.5h-3z", "M1.5 5l3.5 3l-3.5 3z"},
    {ColourId::goal, "M8.5 4h6M8.5 8h6M8.5 12h6", "M1.5 5l3.5 3l-3.5 3z"},
    {ColourId::error, "", "M6.3 4h3.4l2.3 2.3v3.4l-2.3 2.3h-3.4l-2.3-2.3v-3.4z"},
    {ColourId::fact, "M2 2.5v11h12M4.5 10.5l3-5l2.5 3l3.5-5"},
    {ColourId::text, "M8 3.5a4.5 4.5 0 1 0 .01 0zM8 1v4M8 11v4M1 8h4M11 8h4"},
    {ColourId::text, "M2.5 2.5h11v11h-11zM5.3 5.3v.1M8 8v.1M10.7 10.7v.1M10.7 5.3v.1M5.3 10.7v.1"},
    {ColourId::muted, "M7 2.5a4.5 4.5 0 1 0 .01 0zM10.3 10.3l3.7 3.7M5 7h4M7 5v4"},
    {ColourId::muted, "M7 2.5a4.5 4.5 0 1 0 .01 0zM10.3 10.3l3.7 3.7M5 7h4"},
    {ColourId::accent, "M2.5 13.5l.7-3.2l7.8-7.8l2.5 2.5l-7.8 7.8zM9.5 4l2.5 2.5"},
    {ColourId::text, "M4 2l8.5 7h-4.7l-3.3 4z"},
    {ColourId::scene, "M1.5 4h13v8h-13zM1.5 8h13M8 4v4M5 8v4M11 8v4"},
    {ColourId::scene,
     "M4 2l2.3 2.3l-2.3 2.3l-2.3-2.3zM12 4l2.3 2.3l-2.3 2.3l-2.3-2.3zM7 9.5l2.3 2.3l-2.3 2.3l-2.3-2.3z"},
    {ColourId::text, "M8 2l6.5 3.5l-6.5 3.5l-6.5-3.5zM1.5 9.5l6.5 3.5l6.5-3.5"},
    {ColourId::text, "M1.5 8q6.5-8 13 0q-6.5 8-13 0z", "M8 6.8a1.2 1.2 0 1 0 .01 0z"},
    {ColourId::good, "M6.5 3.5h7M6.5 8h7M6.5 12.5h7", "M2.5 3h1v1h-1zM2.5 7.5h1v1h-1zM2.5 12h1v1h-1z"},
    {ColourId::muted, "M4.5 3v6h7.5M9.5 6.5l2.5 2.5l-2.5 2.5"},
    {ColourId::good, "M8 2a6 6 0 1 0 .01 0zM5.3 8.2l2 2l3.4-4"},
    {ColourId::text, "M3 13a6.5 6.5 0 1 1 10 0zM8 9.5l2.8-3.8"},
    {ColourId::warning, "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1"},
    {ColourId::error, "M8 2a6 6 0 1 0 .01 0zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4"},
    {ColourId::accent, "M8 2a6 6 0 1 0 .01 0zM8 7.5v3.5M8 5v.1"},
}};

QPixmap rendered(Icon shape, int side, const QColor& tint) {
    const QString key = QString("ploy-icon %1 %2 %3").arg(static_cast<int>(shape)).arg(side).arg(tint.rgb());
    QPixmap picture;
    if (QPixmapCache::find(key, &picture)) return picture;
    const Drawing& drawing = drawings[static_cast<std::size_t>(shape)];
    const QString svg = QString(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
        <g stroke="%1" stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round">
        <path fill="none" d="%2"/><path fill="%1" d="%3"/></g></svg>)")
                            .arg(tint.name(), drawing.outline, drawing.solid);
    picture = QPixmap(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(svg.toUtf8()).render(&painter);
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
}

class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(Icon shape) : shape_(shape) {}

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
        paint_icon(*painter, shape_, area, tint(mode));
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        return rendered(shape_, std::max(std::min(size.width(), size.height()), 1), tint(mode));
    }
    QList<QSize> availableSizes(QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return {{16, 16}, {32, 32}, {128, 128}};
    }
    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(shape_); }

private:
    [[nodiscard]] QColor tint(QIcon::Mode mode) const {
        return mode == QIcon::Disabled ? mixed(colour(ColourId::muted), colour(ColourId::window), 0.5)
                                       : colour(colour_id_of(shape_));
    }

    Icon shape_;
};

}  // namespace

QIcon icon(Icon shape) { return QIcon(new ThemedIcon(shape)); }
Icon icon_of(ItemKind kind) { return static_cast<Icon>(kind); }
ColourId colour_id_of(Icon shape) { return drawings[static_cast<std::size_t>(shape)].colour_id; }

void paint_icon(QPainter& painter, Icon shape, const QRectF& area, const QColor& tint) {
    const double side = std::min(area.width(), area.height());
    const QRectF square(area.center() - QPointF(side, side) / 2, QSizeF(side, side));
    const auto pixels = static_cast<int>(std::ceil(side * std::abs(painter.deviceTransform().m11())));
    const QPixmap picture = rendered(shape, std::clamp(pixels, 1, 512), tint);
    painter.drawPixmap(square, picture, picture.rect());
}

}  // namespace ploy::editor
