#include "document/items.hpp"

#include <QStringList>
#include <algorithm>
#include <array>
#include <set>

#include "document/strings.hpp"
#include "document/tree.hpp"

namespace ploy::editor {
namespace {

std::optional<ItemKind> child_kind(ItemKind owner, std::string_view key) {
    for (const ItemKind child : type_of(owner).children) {
        if (type_of(child).key == key) return child;
    }
    return std::nullopt;
}

}  // namespace

const ItemType& type_of(ItemKind kind) {
    using enum ItemKind;
    static const std::array<ItemType, static_cast<std::size_t>(check) + 1> types{{
        {"", "file", "", {fact, action, goal, list, curve, part, thing_type, agent, scene, check}},
        {"facts", "fact", "A fact is something that an agent knows, such as whether its enemy is in range."},
        {"actions", "action", "An action needs some facts to be so, and changes others. Plans are made of actions."},
        {"goals", "goal", "A goal says what an agent wants to be true. The planner finds the cheapest way there."},
        {"lists", "list",
         "A list names the values, such as kinds of item, that one fact or action is written once for."},
        {"curves", "curve",
         "A curve turns one number into another, such as hunger into urgency. Expressions call it by name: "
         "`urgency(hunger)`."},
        {"parts",
         "part",
         "A part brings its own actions, goals and stats, and loses them as it is damaged.",
         {state, fact, action, goal}},
        {"states", "state", "A state says what a part can do while its health is in a certain band."},
        {"thing_types",
         "thing type",
         "A thing, such as a mine or a wolf, offers its type's actions and goals to every agent that knows of it.",
         {fact, action, goal}},
        {"agents", "agent", "An agent is a robot or a creature: a set of slots, each fitted with a part.", {slot}},
        {"slots", "slot", "A slot is a place on an agent where a part is fitted."},
        {"scenes",
         "scene",
         "A scene puts agents in an arena, where you can watch them.",
         {spawn, thing, object, event}},
        {"spawns", "spawn", "A spawn places an agent, or a group of them, in a scene."},
        {"things", "thing", "A thing of some type, or a scattered group of them, that agents can use."},
        {"objects", "object", "An object is a wall, an obstacle or something to walk to."},
        {"events", "event", "An event changes an agent, a thing or the scene's objects at a set time."},
        {"checks", "check",
         "A check says what an agent must plan, or what must happen in a scene, and warns you if that changes."},
    }};
    return types[static_cast<std::size_t>(kind)];
}

Path item_holding(const Path& path) {
    const auto segments = path.segments();
    Path item;
    ItemKind kind = ItemKind::file;
    for (std::size_t i = 0; i + 1 < segments.size(); i += 2) {
        const auto child = child_kind(kind, segments[i]);
        if (!child) break;
        kind = *child;
        item = item / segments[i] / segments[i + 1];
    }
    return item;
}

ItemKind kind_at(const Path& path) {
    const auto segments = path.segments();
    ItemKind kind = ItemKind::file;
    for (std::size_t i = 0; i < segments.size(); i += 2) {
        const auto child = child_kind(kind, segments[i]);
        if (!child) break;
        kind = *child;
    }
    return kind;
}

bool is_section(const Path& path) { return path.parent() == Path() && kind_at(path) != ItemKind::file; }

Path enclosing(const Path& path, ItemKind kind) {
    Path item = item_holding(path);
    while (item != Path() && kind_at(item) != kind) item = owner_of(item);
    return item;
}

Path self_at(const Path& path) {
    const Path part = enclosing(path, ItemKind::part);
    return part != Path() ? part : enclosing(path, ItemKind::thing_type);
}

QString section_title(ItemKind kind) { return capitalised(qt(type_of(kind).key).replace('_', ' ')); }

bool has_name(ItemKind kind) { return kind != ItemKind::file && kind != ItemKind::object && kind != ItemKind::event; }

QString title_of(ItemKind kind, const Value& item) {
    if (kind == ItemKind::event) {
        QStringList subjects{qt(item["thing"].text(item["agent"].text()))};
        if (item["noise"].is_object()) subjects.append(qt(item["noise"]["tag"].text("noise")));
        for (const char* key : {"add_objects", "remove_objects"}) {
            for (const Value& object : item[key].items()) subjects.append(qt(object.text()));
        }
        subjects.removeAll(QString());
        return "tick " + QString::number(item["tick"].number(), 'f', 0) + ": " + subjects.join(", ");
    }
    QString title = qt(item["name"].text()).simplified();
    if (title.isEmpty() && kind == ItemKind::object) title = qt(item["kind"].text());
    if (!title.isEmpty()) return title;
    return kind == ItemKind::file ? "This file" : "unnamed " + QString(type_of(kind).noun);
}

QString describe_place(const Value& root, const Path& path) {
    const Path holder = item_holding(path);
    QStringList steps;
    for (Path item = holder; item != Path(); item = owner_of(item)) {
        steps.prepend(title_of(kind_at(item), value_at(root, item)));
    }
    if (path != holder) steps.append(qt(path.segments()[holder.segments().size()]));
    return steps.isEmpty() ? title_of(ItemKind::file, root) : steps.join(" › ");
}

std::vector<Path> items_in(const Value& root, const Path& owner) {
    std::vector<Path> items;
    for (const ItemKind kind : type_of(kind_at(owner)).children) {
        const Path list = owner / type_of(kind).key;
        const std::size_t count = value_at(root, list).items().size();
        for (std::size_t i = 0; i < count; ++i) {
            items.push_back(list / i);
            if (type_of(kind).children.empty()) continue;
            for (Path& inner : items_in(root, list / i)) items.push_back(std::move(inner));
        }
    }
    return items;
}

std::string unique_name(std::string wanted, std::span<const std::string> taken) {
    const std::set<std::string_view> names(taken.begin(), taken.end());
    if (!names.contains(wanted)) return wanted;
    const std::size_t stem = wanted.find_last_not_of("0123456789");
    if (stem != std::string::npos && stem + 1 < wanted.size() && wanted[stem] == '_') wanted.resize(stem);
    for (int number = 2;; ++number) {
        std::string name = wanted + '_' + std::to_string(number);
        if (!names.contains(name)) return name;
    }
}

std::vector<std::string> names_in(const Value& list) {
    std::vector<std::string> names;
    for (const Value& item : list.items()) names.emplace_back(item.is_text() ? item.text() : item["name"].text());
    return names;
}

}  // namespace ploy::editor
