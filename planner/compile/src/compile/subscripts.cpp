// The part of the Translator that deals with names such as `held[log]` and `held[self.item]`.
#include <algorithm>

#include "compile/translator.hpp"
#include "compile/vocabulary.hpp"
#include "domain/selection.hpp"
#include "ploy/model/families.hpp"

namespace ploy::detail {
namespace {

TextSpan index_span(TextSpan name, const model::Subscripted& parts) {
    return {name.offset + parts.family.size() + 1, parts.index.size()};
}

/// What a family reads as where the agent lacks its index.
Symbol absent_like(const Symbol& member) {
    return {.type = member.type,
            .absent_value = member.type == model::FactType::enumeration ? no_enum_value : 0,
            .read_only = member.read_only,
            .other_values = member.fact.valid() ? member.values : member.other_values};
}

/// A condition that the index names a member. Empty if it always does.
std::string member_guard(const Selection& selection, std::string_view index) {
    std::string with;
    std::string without;
    for (std::size_t i = 0; i < selection.members.size(); ++i) {
        const bool has = selection.members[i].has_value();
        std::string& list = has ? with : without;
        if (!list.empty()) list += has ? " or " : " and ";
        list.append(index).append(has ? " == " : " != ").append(selection.index.values[i]);
    }
    return without.size() <= with.size() ? without : with;
}

}  // namespace

const model::ValueList* Translator::list_of_family(std::string_view word) const {
    if (counted_.valid() && word.starts_with(it_prefix))
        return find_family(scope_.domain, "self." + std::string(word.substr(it_prefix.size())), {.type = counted_})
            .list;
    const FactFamily family = find_family(scope_.domain, word, self_.owner());
    return family.is_of_thing && scope_.counts && !mentions_self(word) ? nullptr : family.list;
}

std::optional<Symbol> Translator::find(TextSpan name) const {
    const std::string_view word = spelling(name);
    const model::Subscripted parts = model::split_subscript(word);
    if (parts.index.empty()) return self_.member.stands_for_value(word) ? std::nullopt : find_plain(word);
    const model::ValueList* list = list_of_family(parts.family);
    if (!list) return std::nullopt;
    const auto member = [&](std::string_view value) { return find_plain(model::member_name(parts.family, value)); };
    if (self_.member.stands_for_value(parts.index)) return member(self_.member.value);
    if (auto named = find_plain(word)) return named;

    const auto index = find(index_span(name, parts));
    auto symbol = member(list->values.front());
    if (!index || index->type != model::FactType::enumeration || !symbol) return std::nullopt;
    if (!symbol->fact.valid()) return symbol;
    if (!index->fact.valid()) return absent_like(*symbol);
    Selection selection{*index};
    for (const std::string& value : index->values) selection.members.push_back(member(value));
    if (std::ranges::none_of(selection.members, [](const auto& one) { return one.has_value(); }))
        return index->other_values.empty() ? std::nullopt : std::optional(absent_like(*symbol));
    symbol->selection = std::make_shared<const Selection>(std::move(selection));
    return symbol;
}

/// Reports an unknown name if a family or a list is to do with it, and says whether one is.
bool Translator::fail_on_family(TextSpan name) {
    const std::string_view word = spelling(name);
    const model::Subscripted parts = model::split_subscript(word);
    const TextSpan head{name.offset, parts.family.size()};
    if (const model::ValueList* list = list_of_family(parts.family)) {
        if (lacks_values(list->values)) {
            failed_ = true;
        } else if (parts.index.empty()) {
            const std::string_view example = self_.member.list == list ? list->name : list->values.front();
            fail(name, quoted(name) + " is a family; name one of its members, as in " +
                           text::quote(model::member_name(word, example)));
        } else {
            fail_on_index(index_span(name, parts), head, *list);
        }
    } else if (!parts.index.empty() && find(head)) {
        fail(name, quoted(head) + " is not a family; remove the index, or give the fact an `each`");
    } else if (!parts.index.empty()) {
        fail_on_unknown(head);
    } else if (self_.member.stands_for_value(word)) {
        fail(name, quoted(name) + " stands for a value of its list; use it as an index, compare it with an enum or " +
                       "with one of its values, or give it to an enum");
    } else if (scope_.domain.vocabulary->lists.contains(word)) {
        fail(name, quoted(name) + " is a list, and stands for a value only in a family; add " +
                       text::quote(R"("each": ")" + std::string(word) + '"') + ", or name one of its values");
    } else {
        return false;
    }
    return true;
}

void Translator::fail_on_index(TextSpan index, TextSpan family, const model::ValueList& list) {
    const std::string_view word = spelling(index);
    const std::string the_list = "the list " + text::quote(list.name);
    if (self_.member.stands_for_value(word)) {
        return fail(index, quoted(family) + " has no member for " + text::quote(self_.member.value) + ", a value of " +
                               quoted(index) + "; add that to " + the_list);
    }
    if (const auto symbol = find(index)) {
        failed_ = true;
        if (lacks_values(symbol->values)) return;
        const std::string fix = "; use an enum with " + text::quote(R"("of": ")" + list.name + '"');
        if (symbol->type == model::FactType::enumeration)
            return fail(index, quoted(index) + " can hold no value of " + the_list + fix);
        return fail(index, quoted(index) + " is " + type_phrase(symbol->type) + ", so it cannot be an index" + fix);
    }
    if (!syntax::is_identifier(word)) return fail_on_unknown(index);
    if (fail_on_family(index) || fail_on_fact_of_thing(index)) return;
    std::vector<std::string_view> known = names_of(list.values);
    if (self_.member.valid()) known.emplace_back(self_.member.list->name);
    for (const FactInfo& fact : scope_.domain.facts) {
        if (fact.type == model::FactType::enumeration && !fact.thing_type.valid()) known.emplace_back(fact.name);
    }
    const auto near = text::nearest(word, known);
    fail(index, the_list + " has no value " + quoted(index) +
                    (near ? text::suggest(word, std::span(&*near, 1)) : scope_.reporter.suggest(word, list.values)));
}

/// Counts instructions that an index adds to a program of that length. False, with an error, past the limit.
bool Translator::has_room(std::size_t added, std::size_t length, TextSpan name) {
    if (!failed_ && (!scope_.expand(added) || length > longest_expansion)) {
        fail(name, "with " + quoted(name) +
                       " written out for each value of its index, this passes the limit on the size of formulas; "
                       "use a shorter list, or `each` in place of an index that is a fact");
    }
    return !failed_;
}

std::vector<Instruction> Translator::code_of(const Symbol& symbol, TextSpan name) {
    std::vector<Instruction> before = std::exchange(program_.code, {});
    load(symbol, name);
    return std::exchange(program_.code, std::move(before));
}

void Translator::load_selected(const Symbol& family, TextSpan name, const Lookup* lookup) {
    const Selection& selection = *family.selection;
    const bool is_bool = family.type == model::FactType::boolean;
    const bool is_enum = family.type == model::FactType::enumeration;
    const std::vector<Instruction> index = code_of(selection.index, name);
    bool is_first = true;
    const auto add = [&](const std::optional<Symbol>& member, double position) {
        // With no gate open the whole is 0, which is right for all but an enum.
        if ((!member && !is_enum) || !has_room(index.size() + 4, program_.code.size() + index.size(), name)) return;
        member ? load(*member, name, lookup) : program_.code.push_back({.value = no_enum_value});
        append_gate(program_.code, index, syntax::Kind::equal, position, is_bool);
        if (!std::exchange(is_first, false)) program_.code.push_back(join_of_gates(is_bool));
    };
    for (std::size_t i = 0; i < selection.members.size(); ++i) add(selection.members[i], static_cast<double>(i));
    if (selection.index.selection) add(std::nullopt, no_enum_value);
}

/// Gives each member an effect that leaves it as it is unless the index names it. `amount` is the right-hand side.
std::optional<CompiledEffect> Translator::selected_effect(const syntax::Effect& parsed, const Symbol& family,
                                                          const Expression& amount) {
    const Selection& selection = *family.selection;
    const bool is_bool = family.type == model::FactType::boolean;
    const std::vector<Instruction> index = code_of(selection.index, parsed.fact);
    std::vector<std::shared_ptr<const Lookup>> lookups = amount.program().lookups;
    lookups.insert(lookups.end(), program_.lookups.begin(), program_.lookups.end());
    CompiledEffect effect{.is_selected = true, .builds_on_fact = true};
    for (std::size_t i = 0; i < selection.members.size(); ++i) {
        const std::optional<Symbol>& member = selection.members[i];
        if (!member) continue;
        const Code whole = amount.program().code;
        const std::size_t length = whole.size() + 2 * index.size() + 8;
        if (!has_room(length + amount.text().size() / sizeof(Instruction), length, parsed.fact)) return std::nullopt;
        const auto position = static_cast<double>(i);
        std::vector<Instruction> code = code_of(*member, parsed.fact);
        if (parsed.assign == syntax::Assign::set) append_gate(code, index, syntax::Kind::not_equal, position, is_bool);
        const auto given = with_fact_at(whole, selection.index.selection ? FactId() : selection.index.fact, i);
        code.insert(code.end(), given.begin(), given.end());
        append_gate(code, index, syntax::Kind::equal, position, is_bool);
        code.push_back(parsed.assign == syntax::Assign::set ? join_of_gates(is_bool) : change(parsed, family.type));
        code.back().selects = true;
        if (!is_shallow_enough(code)) return std::nullopt;
        effect.writes.push_back(
            {member->fact, finish({.code = std::move(code), .text = amount.text(), .lookups = lookups})});
    }
    std::string_view name = spelling(parsed.fact);
    for (const Selection* level = &selection; level; level = level->index.selection.get()) {
        name = model::split_subscript(name).index;
        if (std::string guard = member_guard(*level, name); !guard.empty()) effect.guards.push_back(std::move(guard));
    }
    return effect;
}

}  // namespace ploy::detail
