#include "compile/symbols.hpp"

#include <algorithm>

#include "compile/vocabulary.hpp"
#include "domain/selection.hpp"
#include "ploy/model/families.hpp"

namespace ploy::detail {
namespace {

constexpr std::string_view self_word = "self";

std::optional<Symbol> absent_symbol(const Vocabulary& vocabulary, std::string_view name, bool is_own) {
    const std::size_t dot = name.find('.');
    const Vocabulary::Slot* slot = look_up(vocabulary.slots, name.substr(0, dot));
    if (!slot && !is_own) return std::nullopt;
    if (dot == std::string_view::npos) {
        return Symbol{.type = model::FactType::enumeration,
                      .values = std::span(slot->states).first(1),
                      .other_values = slot->states};
    }
    const std::string_view member = name.substr(dot + 1);
    const auto [family, value] = model::split_subscript(member);
    if (const auto* found = is_own ? nullptr : look_up(slot->facts, family)) {
        const model::Fact& fact = **found;
        if ((fact.each || !value.empty()) && !vocabulary.position(fact.each, value)) return std::nullopt;
        const bool is_enum = fact.type == model::FactType::enumeration;
        return Symbol{
            .type = fact.type, .absent_value = is_enum ? no_enum_value : 0, .other_values = vocabulary.values_of(fact)};
    }
    const std::size_t* stat = look_up(vocabulary.stat_indices, member);
    if (!stat) return std::nullopt;
    return Symbol{.type = vocabulary.stats[*stat].whole ? model::FactType::integer : model::FactType::real,
                  .read_only = true};
}

std::string with_owner(const DomainData& domain, std::string_view name, Self self) {
    if (!self.valid() || !mentions_self(name)) return std::string(name);
    return self.name(domain) + std::string(name.substr(self_word.size()));
}

}  // namespace

bool mentions_self(std::string_view name) { return name == self_word || name.starts_with("self."); }

std::string qualify(const DomainData& domain, std::string_view name, Self self) {
    std::string full = with_owner(domain, self.member.bind(name), self);
    if (!self.valid()) return full;
    const std::string& owner = self.name(domain);
    for (auto at = full.find("[self"); at != std::string::npos; at = full.find("[self", at + 1)) {
        const std::string_view rest = std::string_view(full).substr(at + 1 + self_word.size());
        if (!rest.starts_with('.') && !rest.starts_with(']')) continue;
        full.replace(at + 1, self_word.size(), owner);
        at += owner.size();
    }
    return full;
}

FactFamily find_family(const DomainData& domain, std::string_view name, Self self) {
    const std::string full = with_owner(domain, name, self);
    if (const FactFamily* family = look_up(domain.fact_families, full)) return *family;
    const std::size_t dot = name.find('.');
    const Vocabulary::Slot* slot = look_up(domain.vocabulary->slots, name.substr(0, dot));
    if (!slot || dot == std::string_view::npos || mentions_self(name) || domain.fact_ids.contains(full)) return {};
    const auto* absent = look_up(slot->facts, name.substr(dot + 1));
    if (!absent) return {};
    const std::optional<std::string>& each = (*absent)->each;
    return {each ? &domain.vocabulary->list(*each) : nullptr};
}

std::optional<Symbol> find_symbol(const DomainData& domain, std::string_view name, Self self) {
    const bool is_own = mentions_self(name);
    if (is_own && !self.valid()) return std::nullopt;
    const std::string full = with_owner(domain, name, self);
    const FactId* id = look_up(domain.fact_ids, full);
    if (!id && is_own && self.type.valid()) return std::nullopt;
    if (!id) return name == self_word ? std::nullopt : absent_symbol(*domain.vocabulary, full, is_own);

    const FactInfo& fact = domain.facts[id->index()];
    Symbol symbol{.type = fact.type, .fact = *id, .read_only = !fact.writable(), .values = fact.values};
    if (fact.kind == FactKind::slot && !is_own) {
        if (const auto* slot = look_up(domain.vocabulary->slots, full)) symbol.other_values = slot->states;
    }
    return symbol;
}

std::string qualified_text(const DomainData& domain, std::string_view text, TextSpan whole,
                           std::span<const syntax::Node> nodes, Self self) {
    if (!self.valid() && !self.member.valid()) return std::string(text.substr(whole.offset, whole.length));
    return respelt(text, whole, nodes, self.member, [&](std::string_view name) { return qualify(domain, name, self); });
}

std::string count_name(const DomainData& domain, std::string_view text, std::span<const syntax::Node> count,
                       Self self) {
    return qualified_text(domain, text, count.back().span, count, self);
}

std::vector<std::string> symbol_names(const DomainData& domain, Self self) {
    std::vector<std::string> own;
    std::vector<std::string> others{"true", "false"};
    for (const FactInfo& fact : domain.facts) {
        const std::string name(model::split_subscript(fact.name).family);
        if (self.valid() && self.has_owner_of({fact.slot, fact.thing_type})) {
            own.push_back(std::string(self_word) + name.substr(self.name(domain).size()));
        } else if (!fact.thing_type.valid() && name != others.back()) {
            others.push_back(name);
        }
    }
    if (self.member.valid()) own.push_back(self.member.list->name);
    own.insert(own.end(), others.begin(), others.end());
    return own;
}

std::optional<std::size_t> EnumTables::find(Values values, std::string_view value) {
    constexpr std::size_t longest_scan = 16;
    if (values.size() <= longest_scan) {
        const auto found = std::ranges::find(values, value);
        if (found == values.end()) return std::nullopt;
        return static_cast<std::size_t>(found - values.begin());
    }
    const auto [index, is_new] = indices_.try_emplace(id_of(values));
    for (std::size_t i = 0; is_new && i < values.size(); ++i) index->second.try_emplace(values[i], i);
    const std::size_t* found = look_up(index->second, value);
    return found ? std::optional(*found) : std::nullopt;
}

std::optional<double> EnumTables::position(const Symbol& symbol, std::string_view value) {
    if (const auto own = find(symbol.values, value)) return static_cast<double>(*own);
    if (find(symbol.other_values, value)) return -1;
    return std::nullopt;
}

std::shared_ptr<const Lookup> EnumTables::translation(const Symbol& from, const Symbol& to) {
    auto& known = translations_[{id_of(from.values), id_of(to.values)}];
    if (known) return known;
    Lookup positions;
    for (const std::string& value : from.values) positions.push_back(position(to, value).value_or(-1));
    return known = std::make_shared<const Lookup>(std::move(positions));
}

}  // namespace ploy::detail
