#include "document/operations.hpp"

#include <algorithm>

#include "document/breakpoints.hpp"
#include "document/include_cache.hpp"
#include "document/strings.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

constexpr std::string_view clipboard_key = "ploy_items";

bool can_hold(ItemKind owner, ItemKind kind) { return std::ranges::count(type_of(owner).children, kind) > 0; }

Value starting_members(ItemKind kind, const Value& root, const Value& owner) {
    using Object = Value::Object;
    switch (kind) {
        case ItemKind::fact: return Object{{"type", "bool"}};
        case ItemKind::goal: return Object{{"conditions", Value::List()}};
        case ItemKind::part:
            return Object{
                {"states", Value::List{Object{{"name", "intact"}, {"above", 0}}, Object{{"name", "broken"}}}}};
        case ItemKind::spawn: {
            const auto placed = static_cast<int>(owner["spawns"].items().size());
            Value spawn = Object{{"position", Value::List{4 * placed, 0}}};
            if (!root["agents"].items().empty()) spawn.set("agent", root["agents"].items().front()["name"]);
            return spawn;
        }
        case ItemKind::list: return Object{{"values", Value::List{"first", "second"}}};
        case ItemKind::curve:
            return Object{{"points", Value::List{Value::List{0, 0}, Value::List{50, 2}, Value::List{100, 10}}}};
        case ItemKind::thing: {
            const auto placed = static_cast<int>(owner["things"].items().size());
            return Object{{"position", Value::List{4 * placed, -4}}};
        }
        case ItemKind::object: return Object{{"kind", "rock"}, {"position", Value::List{0, 3}}, {"radius", 1}};
        case ItemKind::event: {
            const auto spawns = names_in(owner["spawns"]);
            const auto things = names_in(owner["things"]);
            if (spawns.empty() && !things.empty()) return Object{{"tick", 60}, {"thing", things.front()}};
            return Object{{"tick", 60}, {"agent", spawns.empty() ? std::string() : spawns.front()}};
        }
        default: return Object();
    }
}

/// The names that a new item must not take.
std::vector<std::string> taken_names(const Edit& edit, ItemKind kind, const Path& owner) {
    auto names = names_in(edit.at(owner)[type_of(kind).key]);
    const auto also = [&](const Value& list) { std::ranges::move(names_in(list), std::back_inserter(names)); };
    if (owner == Path()) {
        also(edit.included(type_of(kind).key));
    } else if (kind == ItemKind::spawn || kind == ItemKind::thing) {
        also(edit.at(owner)[kind == ItemKind::thing ? "spawns" : "things"]);
    } else if (kind == ItemKind::action || kind == ItemKind::goal) {
        also(edit.at(owner)[kind == ItemKind::goal ? "actions" : "goals"]);
    }
    return names;
}

bool is_enabled_by_states(const Path& item) {
    const ItemKind kind = kind_at(item);
    return (kind == ItemKind::action || kind == ItemKind::goal) && kind_at(owner_of(item)) == ItemKind::part;
}

/// Enables a part's new action or goal in every state but the last, which is the broken one.
void enable_while_working(Edit& edit, const Path& item) {
    const Path states = owner_of(item) / "states";
    const std::size_t count = edit.at(states).items().size();
    for (std::size_t i = 0; i < count && (i == 0 || i + 1 < count); ++i) {
        edit.append(states / i / "enables", edit.at(item / "name"));
    }
}

void disable_everywhere(Edit& edit, const Path& item) {
    const Path states = owner_of(item) / "states";
    for (std::size_t i = 0; i < edit.at(states).items().size(); ++i) {
        const Path enables = states / i / "enables";
        for (std::size_t k = edit.at(enables).items().size(); k-- > 0;) {
            if (edit.at(enables / k) == edit.at(item / "name")) edit.clear(enables / k);
        }
    }
}

bool is_inside_any(const Path& path, std::span<const Path> items) {
    return std::ranges::any_of(items, [&](const Path& item) { return item.contains(path); });
}

/// The items in file order, without the file itself, sections, and whatever lies inside another of them.
std::vector<Path> outermost(const Value& root, std::span<const Path> items) {
    std::vector<Path> sorted(items.begin(), items.end());
    std::erase(sorted, Path());
    std::ranges::sort(sorted);
    std::vector<Path> kept;
    for (Path& item : items_in(root)) {
        const bool inside_last = !kept.empty() && kept.back().contains(item);
        if (!inside_last && std::ranges::binary_search(sorted, item)) kept.push_back(std::move(item));
    }
    return kept;
}

/// The file's facts, lists, curves, parts and thing types that these items name, and those that they name in turn.
std::vector<Path> needed_by(const EditorDocument& document, std::vector<Path> items, const Registry& registry) {
    const std::size_t given = items.size();
    for (std::size_t scanned = 0; scanned != items.size();) {
        std::string written;
        for (; scanned < items.size(); ++scanned) written += json::write_value(document.at(items[scanned]));
        for (const char* key : {"facts", "lists", "curves", "parts", "thing_types"}) {
            const auto names = names_in(document.root()[key]);
            for (std::size_t i = 0; i < names.size(); ++i) {
                const Path candidate = Path() / key / i;
                if (written.find(names[i]) == std::string::npos || is_inside_any(candidate, items)) continue;
                const auto uses = model::find_uses(document.model(), candidate, &registry);
                if (std::ranges::any_of(uses, [&](const model::Use& use) { return is_inside_any(use.path, items); })) {
                    items.push_back(candidate);
                }
            }
        }
    }
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(given));
    return items;
}

std::optional<ItemKind> kind_named(std::string_view noun) {
    for (int i = 1; i <= static_cast<int>(ItemKind::check); ++i) {
        if (type_of(static_cast<ItemKind>(i)).noun == noun) return static_cast<ItemKind>(i);
    }
    return std::nullopt;
}

void paste_into(Edit& edit, const Value& copied, const Path& near) {
    std::vector<Path> pasted;
    for (const Value& entry : copied[clipboard_key].items()) {
        const auto kind = kind_named(entry["kind"].text());
        if (!kind || !entry["item"].is_object()) continue;
        if (!entry["needed"].flag()) {
            pasted.push_back(add_item(edit, *kind, owner_for(edit, *kind, near), entry["item"]));
        } else if (can_hold(ItemKind::file, *kind) &&
                   std::ranges::count(taken_names(edit, *kind, {}), entry["item"]["name"].text()) == 0) {
            add_item(edit, *kind, {}, entry["item"]);
        }
    }
    edit.selection = pasted;
}

/// Included files take part in finding what a name means, but cannot be changed.
Result<model::Document> renamed_own(const EditorDocument& document, const Path& definition, std::string_view name,
                                    const Registry& registry) {
    auto renamed = model::rename(document.model(), definition, name, &registry);
    if (!renamed) return renamed;
    model::Document own = document.own_model();
    bool reaches_out = false;
    each_shared_list([&](auto list) {
        auto& items = (*renamed).*list;
        const auto count = std::ssize(own.*list);
        reaches_out =
            reaches_out || !std::equal(items.begin() + count, items.end(), (document.model().*list).begin() + count);
        items.erase(items.begin() + count, items.end());
    });
    if (reaches_out) return Error("an included file has this name too, so it cannot be changed from here");
    renamed->include = std::move(own.include);
    renamed->editor = std::move(own.editor);
    return renamed;
}

/// The name of the file's first thing type, which is added if there is none.
Value some_thing_type(Edit& edit) {
    for (const Value* types : {&edit.at(Path() / "thing_types"), &edit.included("thing_types")}) {
        if (!types->items().empty()) return types->items().front()["name"];
    }
    return edit.at(add_item(edit, ItemKind::thing_type, {}) / "name");
}

QString count_label(const QString& verb, std::span<const Path> items) {
    return verb + ' ' + (items.size() == 1 ? type_of(kind_at(items.front())).noun : counted(items.size(), "item"));
}

}  // namespace

Path owner_for(Edit& edit, ItemKind kind, const Path& near) {
    Path owner = item_holding(near);
    // Nothing can be added to an included item, which is null in the edit's tree.
    while (owner != Path() && (!can_hold(kind_at(owner), kind) || edit.at(owner).is_null())) owner = owner_of(owner);
    if (can_hold(kind_at(owner), kind)) return owner;
    const ItemKind holder =
        *std::ranges::find_if(type_of(ItemKind::file).children, [&](ItemKind one) { return can_hold(one, kind); });
    const Path list = Path() / type_of(holder).key;
    return edit.at(list).items().empty() ? add_item(edit, holder, {}) : list / 0;
}

Path add_item(Edit& edit, ItemKind kind, const Path& owner, const Value& given) {
    Value item = given.is_object() ? given : starting_members(kind, edit.at({}), edit.at(owner));
    if (kind == ItemKind::thing && item["type"].is_null()) item.set("type", some_thing_type(edit));
    if (has_name(kind)) {
        const std::string fresh = "new_" + QString(type_of(kind).noun).replace(' ', '_').toStdString();
        const std::string wanted(item["name"].text(fresh));
        item.set("name", unique_name(wanted, taken_names(edit, kind, owner)));
    }
    const Path list = owner / type_of(kind).key;
    // Other objects may share a name, or do without.
    if (kind == ItemKind::object && item["kind"].text() == "route")
        item.set("name", unique_name("route", names_in(edit.at(list))));
    // A part's last state is the broken one, and stays last.
    const std::size_t count = edit.at(list).items().size();
    Path added = edit.insert(list, kind == ItemKind::state && count > 1 ? count - 1 : count, std::move(item));
    if (is_enabled_by_states(added)) enable_while_working(edit, added);
    edit.selection = {added};
    return added;
}

Path add_item(EditorDocument& document, ItemKind kind, const Path& near) {
    Path added;
    document.edit("Add " + QString(type_of(kind).noun),
                  [&](Edit& edit) { added = add_item(edit, kind, owner_for(edit, kind, near)); });
    return added;
}

void remove_items(EditorDocument& document, std::vector<Path> items) {
    items = outermost(document.root(), items);
    if (items.empty()) return;
    document.edit(count_label("Delete", items), [&](Edit& edit) {
        // From the end, so that a removal does not shift the paths that are still to be removed.
        for (const Path& item : std::vector(items.rbegin(), items.rend())) {
            for (const Path& inner : items_in(edit.at({}), item)) edit.clear(layout_path(edit.at({}), inner));
            edit.clear(layout_path(edit.at({}), item));
            if (is_enabled_by_states(item)) disable_everywhere(edit, item);
            edit.remove(item);
        }
        const Path list = items.front().parent();
        const std::size_t left = edit.at(list).items().size();
        const Path emptied = is_section(list) ? list : list.parent();
        edit.selection = {left > 0 ? list / std::min(*last_index(items.front()), left - 1) : emptied};
    });
}

void move_in_list(EditorDocument& document, const Path& item, int step) {
    const auto index = last_index(item);
    if (!index) return;
    const std::size_t target = *index + static_cast<std::size_t>(step);
    if (target >= document.at(item.parent()).items().size() || !document.origin(item.parent() / target).isEmpty())
        return;
    document.edit(step < 0 ? "Move up" : "Move down", [&](Edit& edit) {
        Value moved = edit.at(item);
        edit.remove(item);
        const Path place = edit.insert(item.parent(), target, std::move(moved));
        if (document.is_selected(item)) edit.selection = {place};
    });
}

Result<> rename_item(EditorDocument& document, const Path& definition, std::string_view name,
                     const Registry& registry) {
    const auto renamed = renamed_own(document, definition, name, registry);
    if (!renamed) return renamed.error();

    std::vector<std::pair<Path, Path>> placed;
    for (Path& item : items_in(document.root())) {
        Path position = layout_path(document.root(), item);
        if (!document.at(position).is_null()) placed.emplace_back(std::move(item), std::move(position));
    }
    const std::vector<BreakpointEntry> breakpoints = renamed_breakpoints(document, definition, name, registry);
    const bool breakpoints_follow = breakpoints != stored_breakpoints(document);
    document.edit("Rename", [&](Edit& edit) {
        edit.become(json::to_value(*renamed));
        if (breakpoints_follow) store_breakpoints(edit, breakpoints);
        for (const auto& [item, before] : placed) {
            const Path after = layout_path(edit.at({}), item);
            if (after == before || edit.at(item).is_null()) continue;
            edit.set(after, edit.at(before));
            edit.remove(before);
        }
    });
    return {};
}

std::vector<model::Use> outside_uses(const EditorDocument& document, std::span<const Path> items,
                                     const Registry& registry) {
    const std::vector<Path> deleted = outermost(document.root(), items);
    std::vector<model::Use> uses;
    for (const Path& item : deleted) {
        std::vector<Path> definitions = items_in(document.root(), item);
        definitions.insert(definitions.begin(), item);
        for (const Path& definition : definitions) {
            for (model::Use& use : model::find_uses(document.model(), definition, &registry)) {
                const bool is_enables_entry = last_key(use.path.parent()) == "enables";
                if (!is_enables_entry && !is_inside_any(use.path, deleted)) uses.push_back(std::move(use));
            }
        }
    }
    return uses;
}

void absorb_includes(EditorDocument& document) {
    if (document.root()["include"].items().empty()) return Q_EMIT document.refused("This file includes no others");
    // What could not be read would be dropped unseen.
    if (has_errors(document.merged()->problems))
        return Q_EMIT document.refused("Mend the includes' errors under Problems first");
    model::Document whole = document.model();
    whole.editor = document.own_model().editor;
    document.edit("Make included items editable", [&](Edit& edit) { edit.become(json::to_value(whole)); });
}

std::string copy_items(const EditorDocument& document, std::span<const Path> items, const Registry& registry) {
    const std::vector<Path> chosen = outermost(document.root(), items);
    Value::List entries;
    const auto put = [&](const Path& item, bool needed) {
        entries.emplace_back(
            Value::Object{{"kind", type_of(kind_at(item)).noun}, {"needed", needed}, {"item", document.at(item)}});
    };
    for (const Path& item : chosen) put(item, false);
    for (const Path& item : needed_by(document, chosen, registry)) put(item, true);
    return json::write_value(Value::Object{{std::string(clipboard_key), std::move(entries)}});
}

Result<> paste_items(EditorDocument& document, std::string copied, const Path& near) {
    const auto parsed = json::read_value(std::move(copied));
    if (!parsed || (*parsed)[clipboard_key].items().empty()) return Error("the clipboard holds nothing from Ploy");
    document.edit("Paste", [&](Edit& edit) { paste_into(edit, *parsed, near); });
    return {};
}

Path layout_path(const Value& root, const Path& item) {
    std::string key = std::string(type_of(kind_at(item)).noun) + ' ';
    // A part may have the same name as a thing type.
    if (kind_at(owner_of(item)) == ItemKind::thing_type) key += "of ";
    if (owner_of(item) != Path()) key += std::string(value_at(root, owner_of(item))["name"].text()) + '.';
    return Path() / "editor" / "graph" / (key + std::string(value_at(root, item)["name"].text()));
}

}  // namespace ploy::editor
