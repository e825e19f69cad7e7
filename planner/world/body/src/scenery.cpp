#include "ploy/body/scenery.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "catalogue.hpp"
#include "ploy/core/text.hpp"

namespace ploy::body {
namespace {

std::vector<Vec> corners_of_box(const Settings& box, float grown) {
    const Vec centre = box.point("position");
    const Vec half = box.point("size") / 2.0F;
    if (box.value("size").items().size() > 2) {
        box.refuse("size",
                   "walls have no top or bottom, so `size` takes only a width and a depth; remove the third number");
    }
    if (half.x <= 0 || half.y <= 0) box.refuse("size", "a box's width and depth must both be above 0");
    const float x = half.x + grown;
    const float y = half.y + grown;
    return {centre + Vec(-x, -y, 0), centre + Vec(x, -y, 0), centre + Vec(x, y, 0), centre + Vec(-x, y, 0)};
}

void read_rock(const Settings& s, Scenery& into) {
    into.outlines.push_back({{s.point("position")}, s.number("radius")});
}

void read_wall(const Settings& s, Scenery& into) {
    std::vector<Vec> points = s.points("points");
    if (points.size() < 2) s.refuse("points", "a wall needs at least two points; for one, use a `rock`");
    const bool closed = s.flag("closed") && points.size() > 2;
    into.outlines.push_back({std::move(points), s.number("thickness") / 2, closed});
}

void read_box(const Settings& s, Scenery& into) { into.outlines.push_back({corners_of_box(s, 0), 0, true}); }

void read_room(const Settings& s, Scenery& into) {
    const float half_thickness = s.number("thickness") / 2;
    std::vector<Vec> points = corners_of_box(s, half_thickness);
    points.push_back(points.front());
    into.outlines.push_back({std::move(points), half_thickness});
}

void read_marker(const Settings& s, Scenery& into) {
    into.heaps.push_back(
        {std::string(s.text("tag")), s.point("position"), s.number("radius"), s.integer("count"), s.number("spread")});
}

void read_pickup(const Settings& s, Scenery& into) {
    read_marker(s, into);
    into.heaps.back().pickup = true;
    if (s.has("respawn")) into.heaps.back().respawn = s.number("respawn");
}

struct ObjectKind {
    std::string_view kind;
    void (*read)(const Settings&, Scenery&);
};
constexpr std::array<ObjectKind, 6> object_kinds{{{"rock", read_rock},
                                                  {"wall", read_wall},
                                                  {"box", read_box},
                                                  {"room", read_room},
                                                  {"marker", read_marker},
                                                  {"pickup", read_pickup}}};

void add_obstacles(const Outline& outline, std::vector<Obstacle>& into) {
    const std::vector<Vec>& points = outline.points;
    if (points.size() == 1) into.push_back(steering::rock(points[0], outline.radius));
    for (std::size_t i = 1; i < points.size(); ++i) {
        into.push_back(steering::wall(points[i - 1], points[i], 2 * outline.radius));
    }
    if (outline.closed) into.push_back(steering::wall(points.back(), points.front(), 2 * outline.radius));
}

void read_object(const ObjectKind& kind, const Settings& settings, Scenery& into) {
    Scenery object;
    kind.read(settings, object);
    const bool absent = settings.flag("absent");
    if (absent && settings.text("name").empty())
        settings.refuse("absent", "an event adds an absent object by its name; give it a `name`");
    for (Outline& outline : object.outlines) {
        outline.name = settings.text("name");
        (absent ? into.absent_outlines : into.outlines).push_back(std::move(outline));
    }
    for (Heap& heap : object.heaps) {
        heap.name = settings.text("name");
        heap.absent = absent;
        into.heaps.push_back(std::move(heap));
    }
}

void read_route(const Settings& s, int dimensions, Scenery& into) {
    // A game may have its own kind of this name.
    if (!s.find_spec("waypoints") || !s.find_spec("order")) return;
    PatrolRoute route{std::string(s.text("name")), {}, static_cast<PatrolRoute::Order>(s.choice("order"))};
    const std::vector<Settings> entries = s.entries("waypoints");
    route.waypoints.reserve(entries.size());
    for (const Settings& entry : entries) {
        const Vec position = entry.point("position") * Vec(1, 1, dimensions == 2 ? 0 : 1);
        route.waypoints.push_back({position, entry.number("pause")});
        if (!entry.has("heading")) continue;
        route.waypoints.back().heading = entry.number("heading");
        if (entry.number("pause") == 0 && entries.size() > 1)
            entry.refuse("heading", "an agent faces a `heading` only while it pauses; add a `pause`, or remove it");
    }
    if (entries.empty()) s.refuse("waypoints", "a route needs at least one waypoint");
    if (route.name.empty()) s.refuse("name", "a spawn gives a route by its name; give it a `name`");
    into.routes.push_back(std::make_shared<const PatrolRoute>(std::move(route)));
}

}  // namespace

Result<std::shared_ptr<const PatrolRoute>> Scenery::route(std::string_view name) const {
    const auto found = std::ranges::find(routes, name, &PatrolRoute::name);
    if (found != routes.end()) return *found;
    std::vector<std::string_view> known;
    known.reserve(routes.size());
    for (const auto& route : routes) known.emplace_back(route->name);
    return Error("this scene has no route " + text::quote(name) +
                 text::suggest(name, known, known.empty() ? "add an object of the kind `route` with that `name`" : ""));
}

Result<> Scenery::set_present(std::string_view name, bool present) {
    std::vector<std::string_view> known = text::names_of(heaps);
    for (const auto* list : {&outlines, &absent_outlines}) {
        for (const Outline& outline : *list) known.emplace_back(outline.name);
    }
    std::erase(known, std::string_view());
    if (std::ranges::count(known, name) == 0) {
        if (route(name)) return Error(text::quote(name) + " is a route, which is always in the scene");
        return Error("this scene has no object " + text::quote(name) +
                     text::suggest(name, known, known.empty() ? "give one that `name`" : ""));
    }
    const std::string own(name);
    for (Heap& heap : heaps) {
        if (heap.name == own) heap.absent = !present;
    }
    std::vector<Outline>& from = present ? absent_outlines : outlines;
    const auto is_meant = [&](const Outline& outline) { return outline.name == own; };
    std::ranges::copy_if(from, std::back_inserter(present ? outlines : absent_outlines), is_meant);
    std::erase_if(from, is_meant);
    obstacles.clear();
    for (const Outline& outline : outlines) add_obstacles(outline, obstacles);
    return {};
}

void Scenery::append(const Scenery& other) {
    const auto extend = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    extend(outlines, other.outlines);
    extend(obstacles, other.obstacles);
    extend(heaps, other.heaps);
    extend(absent_outlines, other.absent_outlines);
    extend(routes, other.routes);
}

Result<Scenery> load_scenery(std::span<const model::Component> objects, const Registry& registry, const Path& path,
                             int dimensions) {
    Scenery scenery;
    Diagnostics diagnostics;
    std::set<std::string_view> route_names;
    std::size_t routes_read = 0;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const auto known = std::ranges::find(object_kinds, objects[i].kind, &ObjectKind::kind);
        const ComponentSpec* spec = registry.find(Role::object, objects[i].kind);
        if (!spec) continue;
        const Settings settings(objects[i].parameters, spec->parameters, path / i, diagnostics);
        if (known != object_kinds.end()) read_object(*known, settings, scenery);
        if (objects[i].kind == "route") read_route(settings, dimensions, scenery);
        if (scenery.routes.size() == routes_read) continue;
        routes_read = scenery.routes.size();
        if (const std::string& name = scenery.routes.back()->name; !route_names.insert(name).second)
            settings.refuse("name", "this scene already has a route " + text::quote(name) + "; rename one of them");
    }
    if (has_errors(diagnostics)) return Error(std::move(diagnostics));
    const Vec kept(1, 1, dimensions == 2 ? 0 : 1);
    for (Heap& heap : scenery.heaps) heap.position *= kept;
    for (Outline& outline : scenery.outlines) {
        for (Vec& point : outline.points) point *= kept;
        add_obstacles(outline, scenery.obstacles);
    }
    for (Outline& outline : scenery.absent_outlines) {
        for (Vec& point : outline.points) point *= kept;
    }
    return scenery;
}

void add_scenery(Library& library) {
    const auto add = [&](Description description) {
        description.with({Param::text("name", "What events call it. Objects may share one."),
                          Param::flag("absent", "It is out of the scene until an event adds it.", false)});
        library.describe(std::move(description).as(Role::object));
    };
    const Param position = Param::point("position", "The centre. By default, the origin.").in("units");
    const Param size = Param::point("size", "The whole width and depth: two numbers. In 3D it has no top or bottom.")
                           .in("units")
                           .required();
    const Param thickness = Param::number("thickness", "Of the wall.").in("units").otherwise(0.4).from(0);
    const Param radius = Param::number("radius", "Its size.").in("units").from(0);
    add({"rock", "A round obstacle: a disc, or a ball in 3D.", {position, Param(radius).otherwise(1)}});
    add({"wall",
         "A wall through some points. In 3D it has no top or bottom.",
         {Param::point("points", "Two or more.").in("units").list().required(), thickness,
          Param::flag("closed", "The last point joins the first, which makes a solid polygon.", false)}});
    add({"box", "A solid rectangle.", {position, size}});
    add({"room", "Four walls round a rectangle of floor.", {position, size, thickness}});

    const std::initializer_list<Param> thing = {
        Param::text("tag", "What `nearest` and `count` find it by.").required(), position, Param(radius).otherwise(0.3),
        Param::integer("count", "How many.").otherwise(1).between(1, 100'000),
        Param::number("spread", "They are scattered this far from `position`.").in("units").otherwise(0).from(0)};
    add({"marker", "A place to go to, such as a forge or a bed. It blocks nothing.", thing});
    add(Description("pickup", "A thing that `pick_up` takes out of the world.", thing)
            .with({Param::number("respawn", "It is back after this long. By default, never.").in("s").from(0)}));

    const Param waypoints = Param::record(
        "waypoints", "In order. A single one is a post.",
        {Param::point("position", "Where it is.").in("units").required(),
         Param::number("pause", "How long an agent stands there.").in("s").otherwise(0).from(0),
         Param::number("heading", "The way it faces during the pause, anticlockwise from +x.").in("degrees")});
    library.describe(Description("route", "What the `patrol` strategy walks. A spawn's `route` gives it to its agents.",
                                 {Param::text("name", "What spawns call it.").required(),
                                  Param::choice("order", "What follows the last waypoint: the first, or the way back.",
                                                {"loop", "back_and_forth"}),
                                  Param(waypoints).list().required()})
                         .as(Role::object));
}

}  // namespace ploy::body
