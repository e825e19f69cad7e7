#pragma once

#include <QStringList>
#include <string>
#include <vector>

#include "document/strings.hpp"
#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"

/// The names that can be written at a place, for pickers and completion. Unlike a Domain, these are there
/// while the file has mistakes, which is when they are needed most.
namespace ploy::editor {

struct KnownFact {
    std::string name;
    model::FactType type = model::FactType::boolean;
    /// An enum's values, or a slot's states.
    std::vector<std::string> values;
    bool writable = true;
};

class NamesInScope {
public:
    NamesInScope(const model::Document& document, const Path& place);

    [[nodiscard]] std::vector<KnownFact> facts() const;
    [[nodiscard]] std::optional<KnownFact> find(std::string_view name) const;
    [[nodiscard]] QStringList fact_names(bool only_writable) const;
    /// Facts, their values and the language's own words.
    [[nodiscard]] QStringList words() const;
    [[nodiscard]] QStringList actions() const;
    [[nodiscard]] QStringList goals() const;
    [[nodiscard]] QStringList slots() const;
    [[nodiscard]] QStringList stats() const;

private:
    /// `own` gives the list of a file, a part or a thing type.
    template <class Own>
    QStringList item_names(const Own& own) const;

    const model::Document& document_;
    const model::Part* part_ = nullptr;
    const model::ThingType* thing_type_ = nullptr;
    /// In the `set` of a thing, or of an event about one, names are those of the thing's own facts.
    bool sets_thing_ = false;
    /// The list that the family here is written for, if any.
    std::string each_;
    /// The scene whose things can be named, as in `north.dig`.
    const model::Scene* scene_ = nullptr;
    /// Whether their facts can be too.
    bool sets_things_in_scene_ = false;
    std::vector<const model::Agent*> agents_;
};

/// The scene that holds a place, or that the check which holds it is about or is in. Null where there is none.
[[nodiscard]] const model::Scene* scene_at(const model::Document& document, const Path& place);

/// A group is found by a member's name too, such as `tree#3`. Null where there is none.
[[nodiscard]] const model::SceneThing* find_thing(const model::Scene& scene, std::string_view name);
/// An enum's values, whether they are its own or a list's.
[[nodiscard]] const std::vector<std::string>& values_in(const model::Document& document, const model::Fact& fact);
/// The name alone or, for a family, those of its members, such as `held[log]`.
[[nodiscard]] std::vector<std::string> member_names(const model::Document& document, const std::string& name,
                                                    const std::optional<std::string>& each);

/// Null where there is none of that name.
template <class Item>
[[nodiscard]] const Item* find_named(const std::vector<Item>& items, std::string_view name) {
    for (const Item& item : items) {
        if (item.name == name) return &item;
    }
    return nullptr;
}

template <class Item>
[[nodiscard]] std::size_t index_in(const std::vector<Item>& items, const Item& item) {
    return static_cast<std::size_t>(&item - items.data());
}

template <class Items>
[[nodiscard]] QStringList name_list(const Items& items) {
    QStringList names;
    for (const auto& item : items) names.append(qt(item.name));
    return names;
}

}  // namespace ploy::editor
