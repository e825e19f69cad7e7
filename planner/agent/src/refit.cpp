#include "refit.hpp"

#include <algorithm>
#include <set>

#include "ploy/core/text.hpp"
#include "ploy/model/families.hpp"
#include "ploy/search/detail/compiler.hpp"

namespace ploy::detail {
namespace {

/// Nothing stands for every item.
using Listed = std::optional<std::vector<std::string>>;

template <class Item>
std::set<std::string_view> names_listed(const Listed& listed, const std::vector<Item>& all) {
    if (listed) return {listed->begin(), listed->end()};
    const std::vector<std::string_view> names = text::names_of(all);
    return {names.begin(), names.end()};
}

template <class Item>
std::vector<Refit::Choice> choices_made(const Listed& written, const Listed& built, const std::vector<Item>& all) {
    if (written == built) return {};
    const std::set<std::string_view> before = names_listed(written, all);
    const std::set<std::string_view> after = names_listed(built, all);
    std::vector<Refit::Choice> choices;
    for (const Item& item : all) {
        const bool present = after.contains(item.name);
        if (present != before.contains(item.name)) choices.push_back({item.name, present});
    }
    return choices;
}

/// An agent's list may name single members of a family.
template <class Item>
bool is_member(std::string_view name, std::string_view family, const std::vector<Item>& all) {
    return model::split_member(name).family == family && !text::item_named(all, name);
}

template <class Item>
void make_choices(Listed& listed, const std::vector<Refit::Choice>& choices, const std::vector<Item>& all) {
    if (choices.empty()) return;
    std::set<std::string_view> names = names_listed(listed, all);
    for (const Refit::Choice& choice : choices) {
        names.erase(choice.name);
        if (choice.present) names.insert(choice.name);
    }
    std::vector<std::string> chosen;
    for (const Item& item : all) {
        if (names.contains(item.name)) chosen.push_back(item.name);
        if (!item.each) continue;
        for (const std::string_view name : names) {
            if (is_member(name, item.name, all)) chosen.emplace_back(name);
        }
    }
    listed = std::move(chosen);
}

}  // namespace

const model::Agent* written_agent(const model::Document& document, std::string_view name) {
    const model::Agent& implicit = implicit_agent();
    if (document.agents.empty()) return name == implicit.name ? &implicit : nullptr;
    return text::item_named(document.agents, name);
}

Refit refit_of(const model::Document& document, const model::Agent& built) {
    Refit refit{.agent = built.name};
    const model::Agent* written = written_agent(document, built.name);
    if (!written) return refit;
    for (const model::Slot& slot : built.slots) {
        const auto before = std::ranges::find(written->slots, slot.name, &model::Slot::name);
        if (before != written->slots.end() && before->part != slot.part) refit.parts.push_back({slot.name, slot.part});
    }
    refit.actions = choices_made(written->actions, built.actions, document.actions);
    refit.goals = choices_made(written->goals, built.goals, document.goals);
    return refit;
}

Result<model::Agent> refitted(const model::Document& document, const Refit& refit) {
    const model::Agent* written = written_agent(document, refit.agent);
    if (!written) {
        const auto known = text::names_of(document.agents);
        return Error("the file has no agent named " + text::quote(refit.agent) + text::suggest(refit.agent, known));
    }
    model::Agent build = *written;
    for (const Refit::Fitting& fitting : refit.parts) {
        const auto slot = std::ranges::find(build.slots, fitting.slot, &model::Slot::name);
        if (slot != build.slots.end()) {
            slot->part = fitting.part;
        } else if (fitting.part) {
            return Error("the game has fitted " + text::quote(*fitting.part) + " to the slot " +
                         text::quote(fitting.slot) +
                         ", which the agent would no longer have; put it back in the file, or first detach the part");
        }
    }
    make_choices(build.actions, refit.actions, document.actions);
    make_choices(build.goals, refit.goals, document.goals);
    return build;
}

}  // namespace ploy::detail
