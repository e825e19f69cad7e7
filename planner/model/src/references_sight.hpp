#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"

namespace ploy::model::detail {

template <class Items>
std::optional<std::size_t> index_named(const Items& items, std::string_view name) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    if (found == items.end()) return std::nullopt;
    return static_cast<std::size_t>(found - items.begin());
}

/// The path of the item of that name in `list`, or none.
template <class Items>
std::vector<Path> paths_named(const Items& items, std::string_view name, const Path& list) {
    if (const auto index = index_named(items, name)) return {list / *index};
    return {};
}

inline void append(std::vector<Path>& paths, const std::vector<Path>& more) {
    paths.insert(paths.end(), more.begin(), more.end());
}

/// What has facts, actions and goals: the file, a part or a thing type.
struct Owner {
    Path path;
    const std::vector<Fact>* facts = nullptr;
    const std::vector<Action>* actions = nullptr;
    const std::vector<Goal>* goals = nullptr;
};

/// A name such as `left_arm.fire` or `tree#3.chop`, taken apart.
struct OwnedName {
    /// The length of the name before the dot, without the number of a group's member, and what that name means.
    std::size_t head = 0;
    std::vector<Path> head_meanings;
    std::vector<Owner> owners;
    /// Where the name after the dot starts. With no dot, it is 0.
    std::size_t member = 0;
};

/// What names mean at one place in a document.
class Sight {
public:
    explicit Sight(const Document& document);

    void see_all_agents();
    /// With no name, the first.
    void see_agent(const std::optional<std::string>& name);
    void see_wearers_of(const Part& worn);

    [[nodiscard]] Owner file() const;
    /// The part or the thing type that `self` means, if any.
    [[nodiscard]] std::vector<Owner> own() const;
    [[nodiscard]] std::vector<Path> slots_named(std::string_view name) const;
    /// For the scene's thing, or its spawn that is a thing to others. `owners` has its type.
    [[nodiscard]] std::optional<OwnedName> thing_named(std::string_view name) const;
    [[nodiscard]] std::vector<Path> objects_named(std::string_view name) const;
    /// A thing may have the name of a type. `is_of_types` says which is then meant.
    [[nodiscard]] OwnedName split(std::string_view name, bool is_of_types = false) const;
    /// The same for a fact, which is a thing's own even without a dot in that thing's `set`.
    [[nodiscard]] OwnedName split_fact(std::string_view name) const;

    /// The path of a value in the named list, or none.
    [[nodiscard]] std::vector<Path> list_value(const std::optional<std::string>& list, std::string_view value) const;
    /// The enum values, states or values of a list that `value` means beside `fact`, which may be a family's list.
    [[nodiscard]] std::vector<Path> values_of(std::string_view fact, std::string_view value) const;
    /// The same for one owner's fact.
    [[nodiscard]] std::vector<Path> values_in(const Owner& owner, std::string_view fact, std::string_view value) const;
    /// The values of lists that `value` means as an index of `family`.
    [[nodiscard]] std::vector<Path> indices_of(std::string_view family, std::string_view value) const;
    [[nodiscard]] std::vector<Owner> type_named(std::string_view name) const;

    std::optional<std::size_t> part;
    /// The name of the thing type that `self` means.
    std::optional<std::string> type;
    /// Bare names are of that type's facts.
    bool is_in_thing = false;
    /// The types of the `count`s around the place, of which the last is that of `it`.
    std::vector<std::string> counted;
    /// The `each` of the family around the place.
    std::optional<std::string> each;
    /// The agents whose slots can be named.
    std::vector<std::size_t> agents;
    std::optional<std::size_t> scene;

private:
    [[nodiscard]] std::vector<std::size_t> parts_in(std::string_view slot_name) const;
    [[nodiscard]] Owner part_owner(std::size_t index) const;

    const Document& document_;
    /// The parts that scenes put into slots as they run.
    std::vector<Fitting> fitted_;
};

}  // namespace ploy::model::detail
