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
    template <class Item>
    QStringList item_names(const std::vector<Item>& shared, std::vector<Item> model::Part::* own) const;

    const model::Document& document_;
    const model::Part* part_ = nullptr;
    std::vector<const model::Agent*> agents_;
};

/// The scene that holds a place, or that the check which holds it is about. Null where there is none.
[[nodiscard]] const model::Scene* scene_at(const model::Document& document, const Path& place);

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
