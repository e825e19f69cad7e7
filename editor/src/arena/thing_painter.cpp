#include "arena/thing_painter.hpp"

#include <QPainter>
#include <QPixmapCache>
#include <algorithm>
#include <array>
#include <set>

#include "arena/captions.hpp"
#include "document/strings.hpp"
#include "look/theme.hpp"
#include "timeline/plot.hpp"

namespace ploy::editor {
namespace {

/// With more things in sight than these, their facts and then their names would hide them.
constexpr std::size_t most_with_facts = 24;
constexpr std::size_t most_named_things = 40;
constexpr qsizetype most_facts_named = 3;
constexpr std::size_t most_keyed_types = 24;

/// The first two colours are left for teams. With five shapes, no two of the first thirty types look alike.
QColor colour_of_type(ThingTypeId type) { return series_colour(type.index() % 6 + 2); }

QPolygonF outline_of_type(ThingTypeId type, double radius) {
    struct Form {
        int corners;
        double first_angle;
        double scale;
    };
    constexpr std::array<Form, 5> forms{{{4, 90, 1.15}, {4, 45, 1.15}, {3, 90, 1.25}, {6, 0, 1}, {3, 270, 1.25}}};
    const Form& form = forms.at(type.index() % forms.size());
    QPolygonF outline;
    for (int corner = 0; corner < form.corners; ++corner)
        outline << QLineF::fromPolar(radius * form.scale, form.first_angle + 360.0 * corner / form.corners).p2();
    return outline;
}

/// Copying a picture is many times quicker than filling a smooth polygon.
QPixmap sprite_of_type(ThingTypeId type, double radius, double pixel_ratio) {
    const QColor tint = colour_of_type(type);
    const QString key =
        QString("ploy-thing %1 %2 %3 %4").arg(type.index()).arg(radius).arg(pixel_ratio).arg(tint.rgb());
    QPixmap sprite;
    if (QPixmapCache::find(key, &sprite)) return sprite;
    const double side = 2 * std::ceil(radius * 1.25 + 1.5);
    sprite = QPixmap(QSize(qRound(side * pixel_ratio), qRound(side * pixel_ratio)));
    sprite.setDevicePixelRatio(pixel_ratio);
    sprite.fill(Qt::transparent);
    QPainter painter(&sprite);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(tint, radius > 4 ? 1.4 : 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(mixed(colour(ColourId::canvas), tint, 0.4));
    painter.drawPolygon(outline_of_type(type, radius).translated(side / 2, side / 2));
    painter.end();
    QPixmapCache::insert(key, sprite);
    return sprite;
}

void paint_sprite(QPainter& painter, const QPixmap& sprite, QPointF centre) {
    const QSizeF size = sprite.deviceIndependentSize();
    painter.drawPixmap((centre - QPointF(size.width(), size.height()) / 2).toPoint(), sprite);
}

}  // namespace

ThingLayer::ThingLayer(const Things& things, const PixelOf& pixel_of, const QRectF& window, double zoom,
                       const std::function<bool(Thing)>& is_drawn)
    : things_(things) {
    const QRectF reach = window.adjusted(-12, -12, 12, 12);
    const auto types = things.domain().thing_types();
    for (std::size_t type = 0; type < types.size(); ++type) {
        for (const Thing thing : things.all(ThingTypeId(type))) {
            const QPointF pixel = pixel_of(things.position(thing).value_or(Point{}));
            if (reach.contains(pixel) && (!is_drawn || is_drawn(thing)))
                marks_.push_back({thing, ThingTypeId(type), pixel});
        }
    }
    const double least = marks_.size() <= most_named_things ? 6 : 3;
    radius_ = std::round(std::clamp(0.55 * zoom, least, 11.0) * 2) / 2;
}

QRectF ThingLayer::area_of(const Mark& mark) const {
    return {mark.pixel - QPointF(radius_, radius_), QSizeF(radius_, radius_) * 2};
}

void ThingLayer::paint_marks(QPainter& painter, Thing selected) const {
    QPixmap sprite;
    ThingTypeId drawn;
    // At full strength, hundreds of them would drown the agents and the route.
    painter.setOpacity(marks_.size() > most_named_things ? 0.6 : 1);
    for (const Mark& mark : marks_) {
        if (std::exchange(drawn, mark.type) != mark.type)
            sprite = sprite_of_type(mark.type, radius_, painter.device()->devicePixelRatioF());
        paint_sprite(painter, sprite, mark.pixel);
    }
    painter.setOpacity(1);
    if (const auto mark = std::ranges::find(marks_, selected, &Mark::thing); mark != marks_.end()) {
        painter.setPen(QPen(colour(ColourId::accent), 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(mark->pixel, radius_ * 1.25 + 4, radius_ * 1.25 + 4);
    }
}

QStringList ThingLayer::fact_captions(Thing thing, bool brief) const {
    const Domain& domain = things_.domain();
    const ThingTypeInfo& type = domain[things_.type_of(thing)];
    QStringList captions;
    for (const FactId id : type.facts) {
        const FactInfo& fact = domain[id];
        double value = things_.get(thing, id);
        if (supposed_ != nullptr && supposed_->contains({thing, id})) value = supposed_->at({thing, id});
        const QString name = qt(fact.name).mid(qt(type.name).size() + 1);
        // Of a family of thirty stocks, only those that it has are worth the room.
        if (brief && (!fact.writable() || (name.endsWith(']') && value == 0))) continue;
        if (brief && fact.type == model::FactType::boolean) {
            captions.append(value != 0 ? name : "not " + name);
        } else {
            captions.append(name + ' ' + value_caption(value_names(fact), value));
        }
    }
    if (brief && captions.size() > most_facts_named) captions = captions.first(most_facts_named) << "…";
    return captions;
}

bool ThingLayer::paint_name(QPainter& painter, CaptionSpace& space, const Mark& mark, bool with_facts,
                            bool notable) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const QString name = metrics.elidedText(qt(things_.name(mark.thing)).simplified(), Qt::ElideMiddle, 130);
    const QString facts =
        with_facts ? metrics.elidedText(fact_captions(mark.thing, true).join(", "), Qt::ElideRight, 190) : QString();
    const double line = metrics.height();
    const QSizeF size(std::max(metrics.horizontalAdvance(name), metrics.horizontalAdvance(facts)) + 6,
                      facts.isEmpty() ? line : 2 * line);
    QRectF below({}, size);
    below.moveCenter(mark.pixel + QPointF(0, radius_ + 3 + size.height() / 2));
    std::optional<QRectF> plate;
    if (space.cost(below) > 1) plate = space.take_beside(mark.pixel, radius_ + 3, size);
    if (!plate && space.cost(below) <= 1) {
        plate = below;
        space.take(below);
    }
    if (!plate) return false;
    // On whole pixels, or thin strokes such as an underscore fade away.
    plate->moveTopLeft(plate->topLeft().toPoint());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(ColourId::canvas, notable ? 0.9 : 0.7));
    painter.drawRoundedRect(*plate, 3, 3);
    painter.setPen(colour_of_type(mark.type));
    painter.drawText(QRectF(plate->topLeft(), QSizeF(size.width(), line)), Qt::AlignCenter | Qt::TextDontClip, name);
    painter.setPen(colour(notable ? ColourId::text : ColourId::muted));
    painter.drawText(plate->adjusted(0, line, 0, 0), Qt::AlignCenter | Qt::TextDontClip, facts);
    return true;
}

void ThingLayer::paint_names(QPainter& painter, CaptionSpace& space, std::span<const Thing> notable) const {
    painter.setFont(scaled_font(0.82));
    const bool few = marks_.size() <= most_named_things;
    const auto is_notable = [&](const Mark& mark) { return std::ranges::find(notable, mark.thing) != notable.end(); };
    for (const Mark& mark : marks_) {
        if (few || is_notable(mark)) space.take(area_of(mark));
    }
    std::set<Thing> named;
    for (const Thing thing : notable) {
        const auto mark = std::ranges::find(marks_, thing, &Mark::thing);
        if (mark == marks_.end() || !named.insert(thing).second) continue;
        if (!paint_name(painter, space, *mark, true, true)) paint_name(painter, space, *mark, false, true);
    }
    if (!few) return;
    for (const Mark& mark : marks_) {
        if (is_notable(mark) || (marks_.size() <= most_with_facts && paint_name(painter, space, mark, true, false)))
            continue;
        paint_name(painter, space, mark, false, false);
    }
}

void ThingLayer::paint_key(QPainter& painter, CaptionSpace& space) const {
    if (marks_.size() <= most_named_things) return;
    painter.setFont(scaled_font(0.82));
    std::vector<std::pair<ThingTypeId, QString>> rows;
    int widest = 0;
    for (const Mark& mark : marks_) {
        if (rows.size() == most_keyed_types || (!rows.empty() && rows.back().first == mark.type)) continue;
        const QString name =
            painter.fontMetrics().elidedText(qt(things_.domain()[mark.type].name).simplified(), Qt::ElideMiddle, 110);
        rows.emplace_back(mark.type, name + " ×" + QString::number(things_.count(mark.type)));
        widest = std::max(widest, painter.fontMetrics().horizontalAdvance(rows.back().second));
    }
    const double pitch = painter.fontMetrics().height();
    QRectF plate(0, 0, widest + 26, pitch * static_cast<double>(rows.size()) + 6);
    plate.moveTopRight(space.window().topRight() + QPointF(-6, 6));
    // It moves aside for a route or an agent, but stays clear of the captions on the window's bottom line.
    const QRectF across_window = plate.translated(space.window().left() + 6 - plate.left(), 0);
    const double down = space.window().bottom() - 24 - plate.bottom();
    for (const QRectF& other : {plate.translated(0, down), across_window, across_window.translated(0, down)}) {
        if (space.cost(other) + 1 < space.cost(plate)) plate = other;
    }
    space.take(plate);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(ColourId::canvas, 0.85));
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(colour(ColourId::muted));
    QRectF row(plate.left() + 20, plate.top() + 3, widest + 2, pitch);
    for (const auto& [type, words] : rows) {
        paint_sprite(painter, sprite_of_type(type, 4, painter.device()->devicePixelRatioF()),
                     {plate.left() + 10, row.center().y()});
        painter.drawText(row, Qt::AlignVCenter, words);
        row.translate(0, pitch);
    }
}

Thing ThingLayer::thing_at(QPointF pixel) const {
    const auto gap = [&](const Mark& mark) { return QLineF(mark.pixel, pixel).length(); };
    const auto nearest = std::ranges::min_element(marks_, {}, gap);
    return nearest != marks_.end() && gap(*nearest) <= radius_ + 3 ? nearest->thing : Thing::none;
}

QString ThingLayer::describe(Thing thing) const {
    const QString heading = qt(things_.name(thing) + " (" + things_.domain()[things_.type_of(thing)].name + ')');
    return (QStringList{heading} + fact_captions(thing, false).mid(0, 40)).join('\n');
}

}  // namespace ploy::editor
