#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "arena/figure.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

constexpr QRgb steel = 0x9aa4b5;
constexpr QRgb iron = 0x4a5160;
constexpr QRgb soot = 0x2c2a2b;
constexpr QRgb outline_colour = 0x101216;
constexpr QRgb glow = 0xfff0b8;

/// Draws one limb about its anchor, in colours that darken as it is damaged.
class LimbPainter {
public:
    LimbPainter(QPainter& painter, const Pose& pose, const Limb& limb, const LimbState& state)
        : painter_(painter),
          pose_(pose),
          limb_(limb),
          broken_(pose.destroyed || is_broken(limb, state)),
          cracked_(broken_ || state.state > 0),
          active_(state.active && !broken_),
          wear_(broken_ ? 0.78 : 0.4 * (1 - state.health)) {}

    void paint() {
        painter_.save();
        painter_.setPen(QPen(QColor(outline_colour), 0.045, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (limb_.states == 0 && limb_.role != LimbRole::hull) {
            socket();
        } else {
            switch (limb_.role) {
                case LimbRole::legs: legs(); break;
                case LimbRole::hull: hull(); break;
                case LimbRole::head: head(); break;
                case LimbRole::arm: arm(); break;
                case LimbRole::module: pack(); break;
            }
        }
        painter_.restore();
    }

private:
    void fill(const QColor& paint) { painter_.setBrush(mixed(paint, soot, wear_)); }
    void box(const QColor& paint, const QRectF& area, double rounding = 0.05) {
        fill(paint);
        painter_.drawRoundedRect(area, rounding, rounding);
    }
    void disc(const QColor& paint, QPointF centre, double radius) {
        fill(paint);
        painter_.drawEllipse(centre, radius, radius);
    }
    void shape(const QColor& paint, const QPolygonF& outline) {
        fill(paint);
        painter_.drawPolygon(outline);
    }
    void crack(QPointF at, double size) {
        if (!cracked_) return;
        painter_.save();
        painter_.translate(at);
        painter_.setPen(QPen(broken_ ? QColor(0xe8793a) : QColor(outline_colour), 0.05, Qt::SolidLine, Qt::RoundCap));
        painter_.drawPolyline(QTransform::fromScale(size, size)
                                  .map(QPolygonF({{-1, 0.6}, {-0.3, 0.35}, {-0.1, -0.3}, {0.45, 0.05}, {1, -0.7}})));
        painter_.restore();
    }

    void socket() {
        painter_.setPen(QPen(colour(ColourId::muted), 0.03, Qt::DotLine));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawEllipse(limb_.anchor, 0.2, 0.2);
    }

    void legs() {
        for (const double side : {-1.0, 1.0}) {
            painter_.save();
            painter_.scale(1, side);
            if (broken_) painter_.rotate(side > 0 ? -7 : 4);
            limb_.look == LimbLook::wheels ? wheels() : limb_.look == LimbLook::walker ? strides(side) : tread();
            crack({-0.55, 0.72}, 0.17);
            painter_.restore();
        }
    }
    void ribs(const QRectF& band) {
        constexpr double pitch = 0.22;
        const double shift = broken_ ? 0 : std::fmod(pose_.travelled, pitch);
        for (int rib = 0; band.left() + 0.05 + shift + rib * pitch < band.right() - 0.05; ++rib) {
            const double x = band.left() + 0.05 + shift + rib * pitch;
            painter_.drawLine(QPointF(x, band.top() + 0.04), QPointF(x, band.bottom() - 0.04));
        }
    }
    void tread() {
        const QRectF band(-0.92, 0.5, broken_ ? 1.35 : 1.75, 0.42);
        box(iron, band, 0.14);
        ribs(band);
    }
    void wheels() {
        for (const double x : {-0.88, 0.2}) {
            box(iron, {x, 0.52, 0.62, 0.38}, 0.13);
            ribs({x, 0.52, 0.62, 0.38});
        }
    }
    void strides(double side) {
        for (const int pair : {-1, 0, 1}) {
            const double swing = broken_ ? 0 : 0.22 * std::sin(pose_.travelled * 4) * side * (pair == 0 ? -1 : 1);
            const QPointF knee(pair * 0.6 + swing / 2 - 0.1, 0.82);
            const QPointF foot = broken_ ? knee + QPointF(-0.2, 0.05) : QPointF(pair * 0.85 + swing - 0.1, 1.12);
            QPainterPath bone(QPointF(pair * 0.35 - 0.1, 0.4));
            bone.lineTo(knee);
            bone.lineTo(foot);
            painter_.strokePath(bone, QPen(QColor(outline_colour), 0.21, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter_.strokePath(bone,
                                QPen(mixed(steel, soot, wear_), 0.13, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            disc(iron, knee, 0.1);
        }
    }

    void hull() {
        shape(pose_.team, QPolygonF({{0.78, 0.28},
                                     {0.5, 0.6},
                                     {-0.58, 0.6},
                                     {-0.76, 0.4},
                                     {-0.76, -0.4},
                                     {-0.58, -0.6},
                                     {0.5, -0.6},
                                     {0.78, -0.28}}));
        box(pose_.team.darker(165), {-0.66, -0.3, 0.4, 0.6});
        for (const double y : {-0.15, 0.0, 0.15}) painter_.drawLine(QPointF(-0.58, y), QPointF(-0.34, y));
        crack({-0.15, 0.42}, 0.24);
        crack({-0.1, -0.44}, 0.16);
    }

    void head() {
        painter_.translate(limb_.anchor);
        disc(QColor(steel).lighter(125), {}, 0.35);
        box(outline_colour, {0.06, -0.22, 0.22, 0.44}, 0.09);
        painter_.setPen(Qt::NoPen);
        for (const double y : {-0.1, 0.1}) disc(broken_ ? iron : glow, {0.17, y}, 0.06);
        crack({-0.1, 0}, 0.17);
    }

    void pack() {
        painter_.translate(limb_.anchor);
        box(steel, {-0.17, -0.16, 0.34, 0.32});
        disc(active_ ? QColor(glow) : pose_.team, {}, 0.08);
        crack({}, 0.15);
    }

    void arm() {
        painter_.translate(limb_.anchor);
        if (limb_.anchor.y() < 0) painter_.scale(1, -1);
        painter_.rotate(broken_ ? 42 : -4);
        const bool swings = active_ && (limb_.look == LimbLook::saw || limb_.look == LimbLook::hammer);
        if (swings) painter_.rotate(-16 + 14 * std::sin(pose_.seconds * 16));
        broken_
            ? shape(steel, QPolygonF({{0, 0.11}, {0.55, 0.11}, {0.45, 0.02}, {0.62, -0.03}, {0.48, -0.11}, {0, -0.11}}))
            : weapon();
        disc(pose_.team.darker(125), {}, 0.26);
        disc(steel, {}, 0.1);
        crack({0.12, 0}, 0.2);
    }
    void weapon() {
        switch (limb_.look) {
            case LimbLook::laser:
                box(steel, {0, -0.06, 1.12, 0.12});
                box(iron, {0.1, -0.14, 0.5, 0.28});
                for (const double x : {0.7, 0.86}) box(pose_.team.lighter(130), {x, -0.11, 0.09, 0.22}, 0.03);
                return disc(active_ ? QColor(glow) : pose_.team, {1.13, 0}, 0.08);
            case LimbLook::cannon:
                box(steel, {0, -0.13, 1, 0.26});
                box(iron, {0.05, -0.2, 0.55, 0.4}, 0.08);
                return box(active_ ? glow : iron, {0.92, -0.17, 0.18, 0.34});
            case LimbLook::flamer:
                box(steel, {0, -0.07, 0.8, 0.14});
                box(0xd9803a, {0.15, -0.17, 0.45, 0.34}, 0.16);
                return shape(active_ ? glow : iron,
                             QPolygonF({{0.75, 0.07}, {1.02, 0.18}, {1.02, -0.18}, {0.75, -0.07}}));
            case LimbLook::saw: return saw();
            case LimbLook::hammer: box(iron, {0, -0.07, 0.8, 0.14}); return box(steel, {0.7, -0.3, 0.38, 0.6}, 0.07);
            default:
                box(iron, {0, -0.09, 0.7, 0.18});
                return shape(steel, QPolygonF({{0.6, 0.12},
                                               {0.8, 0.24},
                                               {1.05, 0.1},
                                               {0.8, 0.07},
                                               {0.8, -0.07},
                                               {1.05, -0.1},
                                               {0.8, -0.24},
                                               {0.6, -0.12}}));
        }
    }
    void saw() {
        constexpr int points = 20;
        QPolygonF teeth;
        for (int i = 0; i < points; ++i) {
            const double angle =
                2 * std::numbers::pi * (i + 0.7 * (i % 2)) / points + pose_.seconds * (active_ ? 22 : 2);
            teeth << QPointF(0.8, 0) + QPointF(std::cos(angle), std::sin(angle)) * (i % 2 == 0 ? 0.28 : 0.39);
        }
        shape(QColor(steel).lighter(130), teeth);
        box(iron, {0, -0.08, 0.86, 0.16}, 0.08);
        disc(pose_.team, {0.8, 0}, 0.1);
    }

    QPainter& painter_;
    const Pose& pose_;
    const Limb& limb_;
    bool broken_;
    bool cracked_;
    bool active_;
    double wear_;
};

}  // namespace

void paint_figure(QPainter& painter, std::span<const Limb> figure, const Pose& pose) {
    for (const LimbRole layer : {LimbRole::legs, LimbRole::hull, LimbRole::module, LimbRole::arm, LimbRole::head}) {
        // Every robot has a hull and a face, whether or not they are parts.
        if ((layer == LimbRole::hull || layer == LimbRole::head) &&
            std::ranges::count(figure, layer, &Limb::role) == 0) {
            const Limb frame{.role = layer, .anchor = {0.2, 0}, .states = 1};
            LimbPainter(painter, pose, frame, {}).paint();
        }
        for (std::size_t slot = 0; slot < figure.size(); ++slot) {
            if (figure[slot].role != layer) continue;
            LimbPainter(painter, pose, figure[slot], slot < pose.limbs.size() ? pose.limbs[slot] : LimbState()).paint();
        }
    }
}

}  // namespace ploy::editor
