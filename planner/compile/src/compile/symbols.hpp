#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "compile/family_member.hpp"
#include "domain/domain_data.hpp"
#include "domain/program.hpp"

namespace ploy::detail {

/// What `self` means: a slot, a thing of one type, or nothing. In a family, also what its list's name means.
struct Self {
    SlotId slot;
    ThingTypeId type;
    FamilyMember member;

    [[nodiscard]] Self owner() const { return {slot, type}; }
    [[nodiscard]] bool has_owner_of(const Self& other) const { return slot == other.slot && type == other.type; }
    [[nodiscard]] bool valid() const { return slot.valid() || type.valid(); }
    /// Only if it is valid.
    [[nodiscard]] const std::string& name(const DomainData& domain) const {
        return slot.valid() ? domain.slots[slot.index()].name : domain.thing_types[type.index()].name;
    }
};

struct Selection;

/// What a name in an expression stands for.
struct Symbol {
    model::FactType type = model::FactType::boolean;
    /// Not valid for something that this agent lacks but the file knows, which reads as `absent_value`.
    FactId fact;
    double absent_value = 0;
    bool read_only = false;
    /// An enum's values here, and those that it has in other builds.
    std::span<const std::string> values;
    std::span<const std::string> other_values;
    /// It was named as `it.x`.
    bool counted = false;
    /// Set for a family whose index is a fact. All else is then that of its first member.
    std::shared_ptr<const Selection> selection;
};

struct Selection {
    Symbol index;
    /// For each of the index's values, the member that it names, if any.
    std::vector<std::optional<Symbol>> members;
};

[[nodiscard]] bool mentions_self(std::string_view name);
/// Replaces `self` with the name of the slot or the thing type, and a family's list with the member's value.
[[nodiscard]] std::string qualify(const DomainData& domain, std::string_view name, Self self);
[[nodiscard]] std::optional<Symbol> find_symbol(const DomainData& domain, std::string_view name, Self self);
[[nodiscard]] FactFamily find_family(const DomainData& domain, std::string_view name, Self self);
/// The `whole` of the text, with each name among the nodes qualified.
[[nodiscard]] std::string qualified_text(const DomainData& domain, std::string_view text, TextSpan whole,
                                         std::span<const syntax::Node> nodes, Self self);
/// The name of the fact that holds a `count`, given its nodes in `text`.
[[nodiscard]] std::string count_name(const DomainData& domain, std::string_view text,
                                     std::span<const syntax::Node> count, Self self);

/// Every name that can be written there.
[[nodiscard]] std::vector<std::string> symbol_names(const DomainData& domain, Self self);

/// Finds enums' values by name, without going through a long list each time. It knows a list by its address, so the
/// Domain's facts must all have been declared.
class EnumTables {
public:
    /// A value's position, -1 for one that the enum has only in other builds, or nothing.
    [[nodiscard]] std::optional<double> position(const Symbol& symbol, std::string_view value);
    /// For each value of `from`, the position of its namesake in `to`, or -1.
    [[nodiscard]] std::shared_ptr<const Lookup> translation(const Symbol& from, const Symbol& to);

private:
    using Values = std::span<const std::string>;
    using ListId = std::pair<const std::string*, std::size_t>;

    [[nodiscard]] static ListId id_of(Values values) { return {values.data(), values.size()}; }
    [[nodiscard]] std::optional<std::size_t> find(Values values, std::string_view value);

    std::map<ListId, NameIndex> indices_;
    std::map<std::pair<ListId, ListId>, std::shared_ptr<const Lookup>> translations_;
};

}  // namespace ploy::detail
