#include "arena/scene_shapes.hpp"

#include <QLineF>
#include <algorithm>

#include "inspector/field.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

void add_point(SceneShape& shape, const Path& path, const Value& point, Viewpoint viewpoint) {
    const auto coordinate = [&](int axis) { return value_at(point, Path() / static_cast<std::size_t>(axis)).number(); };
    shape.paths.push_back(path);
    shape.points << QPointF(coordinate(0), coordinate(upward_axis(viewpoint)));
}

SceneShape object_shape(const Path& item, const Value& object, const ComponentSpec& spec, Viewpoint viewpoint) {
    SceneShape shape{.item = item, .hollow = spec.kind == "room", .comes_later = object["absent"].flag()};
    shape.is_route = spec.kind == "route";
    shape.closed = shape.is_route && object["order"].text("loop") == "loop";
    for (std::size_t i = 0; shape.is_route && i < object["waypoints"].items().size(); ++i)
        add_point(shape, item / "waypoints" / i / "position", object["waypoints"].items()[i]["position"], viewpoint);
    for (const ParameterSpec& parameter : spec.parameters) {
        const Value& value = object[parameter.name];
        if (parameter.name == "radius") shape.radius = value.number(parameter.fallback.number());
        if (parameter.name == "size" && viewpoint == Viewpoint::top && value.items().size() >= 2) {
            shape.size = {value.items()[0].number(), value.items()[1].number()};
        }
        if (parameter.type != ParameterType::point || parameter.name == "size") continue;
        if (!parameter.list) add_point(shape, item / parameter.name, value, viewpoint);
        for (std::size_t i = 0; parameter.list && i < value.items().size(); ++i) {
            add_point(shape, item / parameter.name / i, value.items()[i], viewpoint);
        }
    }
    return shape;
}

}  // namespace

QPolygonF SceneShape::handles() const {
    if (!size.isEmpty()) return QPolygonF(box()).first(4);
    if (points.size() > 1) return points;
    return is_spawn || radius <= 0 ? QPolygonF() : points.translated(radius, 0);
}

double SceneShape::distance(QPointF point) const {
    if (!size.isEmpty()) {
        const QPointF offset = point - points.front();
        const double outside =
            std::max(std::abs(offset.x()) - size.width() / 2, std::abs(offset.y()) - size.height() / 2);
        return hollow ? std::abs(outside) : std::max(outside, 0.0);
    }
    return std::max(nearest_leg(point).second - (is_spawn ? 0.6 : is_thing ? 0 : radius), 0.0);
}

std::pair<qsizetype, double> SceneShape::nearest_leg(QPointF point) const {
    std::pair<qsizetype, double> nearest{0, HUGE_VAL};
    for (qsizetype i = 0; i < points.size(); ++i) {
        const QPointF along = points[i + 1 < points.size() ? i + 1 : closed ? 0 : i] - points[i];
        const double squared = QPointF::dotProduct(along, along);
        const double share =
            squared > 0 ? std::clamp(QPointF::dotProduct(point - points[i], along) / squared, 0.0, 1.0) : 0;
        const double gap = QLineF(point, points[i] + along * share).length();
        // Beyond the end of an open line, what counts is its last point.
        if (gap <= nearest.second) nearest = {i, gap};
    }
    return nearest;
}

std::vector<SceneShape> shapes_of(const Value& root, const Path& scene, const Registry& registry, Viewpoint viewpoint) {
    std::vector<SceneShape> shapes;
    const auto& objects = value_at(root, scene / "objects").items();
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const ComponentSpec* spec = registry.find(Role::object, objects[i]["kind"].text());
        if (spec != nullptr) shapes.push_back(object_shape(scene / "objects" / i, objects[i], *spec, viewpoint));
    }
    const auto& things = value_at(root, scene / "things").items();
    for (std::size_t i = 0; i < things.size(); ++i) {
        const double count = things[i]["count"].number(1);
        shapes.push_back({.item = scene / "things" / i,
                          .radius = things[i]["spread"].number(count > 1 ? 3 * std::sqrt(count) : 0),
                          .is_thing = true,
                          .comes_later = things[i]["tick"].number() > 0});
        add_point(shapes.back(), shapes.back().item / "position", things[i]["position"], viewpoint);
    }
    const auto& spawns = value_at(root, scene / "spawns").items();
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        shapes.push_back({.item = scene / "spawns" / i, .radius = spawns[i]["spread"].number(), .is_spawn = true});
        add_point(shapes.back(), shapes.back().item / "position", spawns[i]["position"], viewpoint);
    }
    std::erase_if(shapes, [](const SceneShape& shape) { return shape.points.isEmpty(); });
    return shapes;
}

void move_point(Edit& edit, const Path& point, QPointF to, Viewpoint viewpoint) {
    const auto up = static_cast<std::size_t>(upward_axis(viewpoint));
    const auto tidy = [](double number) { return json::plain_number(std::round(number * 1000) / 1000 + 0.0); };
    Value::List numbers = edit.at(point).items();
    numbers.resize(std::max(numbers.size(), up + 1), 0);
    numbers[0] = tidy(to.x());
    numbers[up] = tidy(to.y());
    edit.set(point, std::move(numbers));
}

Value new_object(const ComponentSpec& spec, const Registry& registry) {
    Value object = starting_component(spec, registry);
    const Value origin = Value::List{0, 0};
    for (const ParameterSpec& parameter : spec.parameters) {
        if (parameter.type == ParameterType::point && parameter.list)
            object.set(parameter.name, Value::List{origin, origin});
    }
    if (spec.kind == "route") object.set("waypoints", Value::List{Value(Value::Object{{"position", origin}})});
    if (spec.kind == "room") object.set("size", Value::List{24, 14});
    return object;
}

}  // namespace ploy::editor
