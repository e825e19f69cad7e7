#include <algorithm>
#include <unordered_set>

#include "common.hpp"
#include "lint.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::explain::detail {
namespace {

/// The names that some expressions and components mention. It errs towards finding too many.
class Mentions {
public:
    [[nodiscard]] bool has(std::string_view name) const { return names_.contains(name); }
    /// As `slot.name`, for any slot but `self`.
    [[nodiscard]] bool has_member(std::string_view name) const { return members_.contains(name); }
    [[nodiscard]] bool has_own(std::string_view name) const { return own_.contains(name); }
    void leave_part() { own_ = std::unordered_set<std::string_view>(); }

    void add(std::string_view text) {
        constexpr std::string_view signs = " \t\r\n()+-*/<>=!&|,";
        for (auto at = text.find_first_not_of(signs); at != std::string_view::npos;
             at = text.find_first_not_of(signs)) {
            text.remove_prefix(at);
            const std::string_view name = text.substr(0, text.find_first_of(signs));
            text.remove_prefix(name.size());
            const std::size_t dot = name.find('.');
            if (dot == std::string_view::npos) {
                names_.insert(name);
            } else {
                (name.starts_with("self.") ? own_ : members_).insert(name.substr(dot + 1));
            }
        }
    }
    template <class... Items>
    void add_all(const std::vector<Items>&... lists) {
        (std::ranges::for_each(lists, [this](const auto& item) { this->add(model::ref_to(item)); }), ...);
    }

    void add_breakpoints(const Value& editor) {
        for (const Value& breakpoint : editor["breakpoints"].items()) {
            if (breakpoint["on"].text() == "condition") add(breakpoint["subject"].text());
        }
    }

private:
    void add(model::ConstRef record) {
        const auto may_name_facts = [](const model::Key& key) {
            using enum model::Refers;
            const model::ValueKind kind = key.shape->innermost;
            return kind == model::ValueKind::record || kind == model::ValueKind::component ||
                   key.refers == expression || key.refers == condition || key.refers == effect || key.refers == fact;
        };
        const auto note = [this](const model::Key& key, model::ConstRef value, const model::Trail& trail) {
            if (key.refers == model::Refers::fact) return add(trail.key);
            if (const std::string* text = value.text()) return add(*text);
            if (value.kind() != model::ValueKind::component) return;
            std::set<std::string_view> texts;
            gather_texts(value.get<model::Component>().parameters, texts);
            for (const std::string_view text : texts) add(text);
        };
        model::for_each_value(record, {}, may_name_facts, note);
    }

    std::unordered_set<std::string_view> names_;
    std::unordered_set<std::string_view> members_;
    std::unordered_set<std::string_view> own_;
};

bool read_by_body(const model::Fact& fact, std::span<const Domain> domains) {
    return is_number(fact.type) && !domains.empty() &&
           std::ranges::count(domains.front().body_description().stats, fact.name) > 0;
}

Diagnostic unused_fact(const model::Fact& fact, const Path& path) {
    return warning_at(path / "name", "the fact " + text::quote(fact.name) +
                                         " is never used; use it in a condition or an effect, or remove it");
}

void warn_of_never_enabled(const model::Part& part, const Path& path, Diagnostics& warnings) {
    std::set<std::string_view> enabled;
    for (const model::PartState& state : part.states) enabled.insert(state.enables.begin(), state.enables.end());
    const auto check = [&](const auto& items, std::string_view key) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (enabled.contains(items[i].name)) continue;
            warnings.push_back(warning_at(path / key / i / "name", "no state of " + text::quote(part.name) +
                                                                       " enables " + text::quote(items[i].name) +
                                                                       "; add it to a state's `enables`"));
        }
    };
    check(part.actions, "actions");
    check(part.goals, "goals");
}

void warn_of_early_timeouts(const std::vector<model::Action>& actions, const Path& list, Diagnostics& warnings) {
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const model::Action& action = actions[i];
        if (!action.timeout || !action.duration || *action.timeout >= *action.duration) continue;
        warnings.push_back(warning_at(list / i / "timeout",
                                      text::quote(action.name) + " times out before its `duration` of " +
                                          text::number(*action.duration) + " s is over; make `timeout` the longer"));
    }
}

/// A part with no health is left alone, since its states may be set only by effects and events.
void warn_of_brittle(const model::Part& part, const Path& path, Diagnostics& warnings) {
    if (part.states.size() < 2 || part.states.front().above) return;
    const auto has_band = [](const model::PartState& state) { return state.above.has_value(); };
    if (!part.health && std::ranges::none_of(part.states, has_band)) return;
    warnings.push_back(warning_at(path / "states" / 0 / "name",
                                  "the least damage takes " + text::quote(part.name) + " out of " +
                                      text::quote(part.states.front().name) +
                                      "; give that state an `above`, the share of health over which it lasts"));
}

}  // namespace

void gather_texts(const Value& parameters, std::set<std::string_view>& texts) {
    if (parameters.is_text()) texts.insert(parameters.text());
    for (const Value& item : parameters.items()) gather_texts(item, texts);
    for (const Member& member : parameters.members()) {
        if (member.key != "description" && member.key != "extras") gather_texts(member.value, texts);
    }
}

void warn_of_unused(const model::Document& document, std::span<const Domain> domains, Diagnostics& warnings) {
    Mentions mentions;
    mentions.add_all(document.facts, document.actions, document.goals, document.agents, document.scenes,
                     document.checks);
    if (document.editor) mentions.add_breakpoints(*document.editor);
    std::vector<std::pair<const model::Fact*, Path>> unused_by_own_part;
    for (std::size_t p = 0; p < document.parts.size(); ++p) {
        const model::Part& part = document.parts[p];
        const Path path = Path() / "parts" / p;
        warn_of_never_enabled(part, path, warnings);
        mentions.add_all(part.facts, part.actions, part.goals);
        for (std::size_t i = 0; i < part.facts.size(); ++i) {
            if (!mentions.has_own(part.facts[i].name))
                unused_by_own_part.emplace_back(&part.facts[i], path / "facts" / i);
        }
        mentions.leave_part();
    }
    for (const auto& [fact, path] : unused_by_own_part) {
        if (!mentions.has_member(fact->name)) warnings.push_back(unused_fact(*fact, path));
    }
    for (std::size_t i = 0; i < document.facts.size(); ++i) {
        if (!mentions.has(document.facts[i].name) && !read_by_body(document.facts[i], domains))
            warnings.push_back(unused_fact(document.facts[i], Path() / "facts" / i));
    }
}

void warn_of_common_mistakes(const model::Document& document, Diagnostics& warnings) {
    warn_of_early_timeouts(document.actions, Path() / "actions", warnings);
    for (std::size_t p = 0; p < document.parts.size(); ++p) {
        const Path path = Path() / "parts" / p;
        warn_of_brittle(document.parts[p], path, warnings);
        warn_of_early_timeouts(document.parts[p].actions, path / "actions", warnings);
    }
}

}  // namespace ploy::explain::detail
