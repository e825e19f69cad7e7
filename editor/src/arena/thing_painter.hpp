#pragma once

#include <QColor>
#include <QRectF>
#include <functional>
#include <span>
#include <vector>

#include "session/step_focus.hpp"

class QPainter;

namespace ploy::editor {

class CaptionSpace;

using PixelOf = std::function<QPointF(const Point&)>;

/// The things that a window shows. Each type has a shape and a colour of its own. It borrows what it is given.
class ThingLayer {
public:
    /// `zoom` is in pixels a unit. `is_drawn` can leave out things that are shown in another way, such as agents.
    ThingLayer(const Things& things, const PixelOf& pixel_of, const QRectF& window, double zoom,
               const std::function<bool(Thing)>& is_drawn = {});

    /// Shows these values in place of the things' own.
    void suppose(const ThingFacts* facts) { supposed_ = facts; }

    void paint_marks(QPainter& painter, Thing selected) const;
    /// Names those in `notable` first, with their facts, and then the rest if they are few. None hides another.
    void paint_names(QPainter& painter, CaptionSpace& space, std::span<const Thing> notable) const;
    /// Says which mark is which type, where there are too many things to name.
    void paint_key(QPainter& painter, CaptionSpace& space) const;

    /// None if no thing is drawn there.
    [[nodiscard]] Thing thing_at(QPointF pixel) const;
    /// Its name, its type and all its facts, a line each.
    [[nodiscard]] QString describe(Thing thing) const;

private:
    struct Mark {
        Thing thing = Thing::none;
        ThingTypeId type;
        QPointF pixel;
    };

    [[nodiscard]] QStringList fact_captions(Thing thing, bool brief) const;
    /// False if there is no room.
    bool paint_name(QPainter& painter, CaptionSpace& space, const Mark& mark, bool with_facts, bool notable) const;
    [[nodiscard]] QRectF area_of(const Mark& mark) const;

    const Things& things_;
    const ThingFacts* supposed_ = nullptr;
    std::vector<Mark> marks_;
    /// Of a mark, in pixels.
    double radius_;
};

}  // namespace ploy::editor
