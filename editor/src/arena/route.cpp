#include "arena/route.hpp"

#include <QPainter>
#include <algorithm>

#include "arena/captions.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

/// Past this many, a route would be a tangle.
constexpr std::size_t most_stops = 40;

QColor colour_of_route(const Route& route) { return colour(route.alternative ? ColourId::warning : ColourId::accent); }

void paint_leg(QPainter& painter, QPolygonF leg, const QPen& pen) {
    constexpr double gap = 9;
    const QPointF end = leg.takeLast();
    while (!leg.isEmpty() && QLineF(leg.back(), end).length() < 2 * gap) leg.removeLast();
    if (leg.isEmpty()) return;
    const QPointF ahead = (end - leg.back()) / QLineF(leg.back(), end).length();
    // A little to one side, so that the way back does not hide the way there.
    const QPointF aside = across(ahead) * 2;
    const QPointF tip = end + aside - ahead * gap;
    painter.setPen(pen);
    painter.drawPolyline(leg.translated(aside) << tip - ahead * 5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(QPolygonF({tip, tip - ahead * 9 + across(ahead) * 4, tip - ahead * 9 - across(ahead) * 4}));
}

/// "1–2, 5": the steps at one thing, counted from 1.
QString numbers_at(const Route& route, Thing thing) {
    QStringList runs;
    for (const Route::Stop& stop : route.stops) {
        if (stop.thing != thing) continue;
        runs.append(QString::number(stop.first + 1) +
                    (stop.last > stop.first ? "–" + QString::number(stop.last + 1) : ""));
    }
    return (runs.size() > 4 ? runs.first(4) << "…" : runs).join(", ");
}

void paint_badge(QPainter& painter, CaptionSpace& space, QPointF at, const QString& words, const QColor& tint,
                 bool solid) {
    const double height = painter.fontMetrics().height() + 1;
    const QSizeF size(std::max(painter.fontMetrics().horizontalAdvance(words) + 10.0, height), height);
    QRectF plate({}, size);
    plate.moveCenter(at - QPointF(0, height / 2 + 12));
    const auto beside = space.cost(plate) > 1 ? space.take_beside(at, 12, size) : std::nullopt;
    if (beside)
        plate = *beside;
    else
        space.take(plate);
    painter.setPen(QPen(tint, 1.2));
    painter.setBrush(solid ? tint : colour(ColourId::canvas));
    painter.drawRoundedRect(plate, height / 2, height / 2);
    painter.setPen(solid ? colour(ColourId::canvas) : tint);
    painter.drawText(plate, Qt::AlignCenter, words);
}

}  // namespace

Route route_of(const Domain& domain, const Things& things, const Point& start, std::span<const ThingAction> steps) {
    Route route{start};
    for (std::size_t i = 0; i < steps.size() && route.stops.size() < most_stops; ++i) {
        const std::optional<Point> position = things.position(steps[i].thing);
        if (!position) continue;
        const bool visited = domain[steps[i].action].travels;
        Route::Stop* last = route.stops.empty() ? nullptr : &route.stops.back();
        if (last != nullptr && last->thing == steps[i].thing && last->last + 1 == i && last->visited == visited) {
            last->last = i;
        } else {
            route.stops.push_back({steps[i].thing, *position, visited, i, i});
        }
    }
    return route;
}

Route route_of(const Domain& domain, const Things& things, const Point& start, std::span<const Step> steps) {
    std::vector<ThingAction> actions;
    actions.reserve(steps.size());
    for (const Step& step : steps) actions.push_back({step.action, step.thing});
    return route_of(domain, things, start, actions);
}

void paint_legs(QPainter& painter, const PixelOf& pixel_of, const Route& route) {
    QPointF from = pixel_of(route.start);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour_of_route(route));
    if (!route.stops.empty()) painter.drawEllipse(from, 3, 3);
    for (const Route::Stop& stop : route.stops) {
        const bool done = route.current && stop.last < *route.current;
        const Qt::PenStyle style = !stop.visited ? Qt::DotLine : route.alternative ? Qt::DashLine : Qt::SolidLine;
        const QPointF to = pixel_of(stop.position);
        QPolygonF leg({from});
        for (const Point& corner : stop.corners) leg << pixel_of(corner);
        paint_leg(painter, leg << to,
                  QPen(faded(colour_of_route(route), done ? 0.3 : 0.9), stop.visited ? 2 : 1.4, style));
        if (stop.visited) from = to;
    }
}

void paint_stops(QPainter& painter, const PixelOf& pixel_of, const Route& route, CaptionSpace& space) {
    painter.setFont(scaled_font(0.82, true));
    for (const Route::Stop& stop : route.stops) space.take({pixel_of(stop.position) - QPointF(6, 6), QSizeF(12, 12)});
    for (const Route::Stop& stop : route.stops) {
        const QPointF at = pixel_of(stop.position);
        const bool is_first_visit = &*std::ranges::find(route.stops, stop.thing, &Route::Stop::thing) == &stop;
        if (!is_first_visit || !space.window().contains(at)) continue;
        const bool is_current = std::ranges::any_of(route.stops, [&](const Route::Stop& one) {
            return one.thing == stop.thing && route.current >= one.first && route.current <= one.last;
        });
        paint_badge(painter, space, at, numbers_at(route, stop.thing), colour_of_route(route),
                    !route.alternative && (!route.current || is_current));
    }
    if (!route.alternative || route.stops.empty()) return;
    paint_badge(painter, space, {space.window().center().x(), space.window().top() + 36}, *route.alternative,
                colour_of_route(route), false);
}

}  // namespace ploy::editor
