#include "world_condition.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "ploy/core/text.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::sim::detail {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool is_word_letter(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

/// Of the number, or the name such as `tree#2.held[log]`, that the text begins with.
std::size_t word_length(std::string_view text) {
    const auto goes_on = [](char letter) {
        return is_word_letter(letter) || std::string_view(".#[]").find(letter) != nowhere || (letter & 0x80) != 0;
    };
    return static_cast<std::size_t>(std::ranges::find_if_not(text, goes_on) - text.begin());
}

/// Up to and with the bracket that closes the first. Nothing unless the text begins with brackets that pair up.
std::optional<std::string_view> bracketed(std::string_view text) {
    const std::size_t open = text.find_first_not_of(' ');
    if (open == nowhere || text[open] != '(') return std::nullopt;
    int depth = 0;
    for (std::size_t i = open; i < text.size(); ++i) {
        if (text[i] == '(') ++depth;
        if (text[i] == ')' && --depth == 0) return text.substr(0, i + 1);
    }
    return std::nullopt;
}

std::string_view without_spaces(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

std::string value_in_words(const Domain& domain, FactId fact, double value) {
    if (std::isnan(value)) return "nothing";
    const model::Literal literal = domain.literal(fact, value);
    const auto* number = std::get_if<double>(&literal);
    return number ? text::rounded(*number) : model::to_text(literal);
}

}  // namespace

Result<std::string> type_in_scene(const model::Document& document, const model::Scene& scene, std::string_view name) {
    for (const std::string_view whole : {name, name.substr(0, name.rfind('#'))}) {
        if (const model::SceneThing* thing = text::item_named(scene.things, whole)) return thing->type;
        const model::Spawn* spawn = text::item_named(scene.spawns, whole);
        if (!spawn || document.agents.empty()) continue;
        const model::Agent* agent = text::item_named(document.agents, spawn->agent.value_or(document.agents[0].name));
        if (agent && agent->thing_type) return *agent->thing_type;
    }
    return Error("this scene has no thing " + text::quote(name) + text::suggest(name, text::names_of(scene.things)));
}

Result<std::string> type_of_one(const model::Document& document, const model::Scene& scene, std::string_view name) {
    const std::size_t mark = name.rfind('#');
    const std::string group(name.substr(0, mark));
    const model::SceneThing* thing = text::item_named(scene.things, group);
    const model::Spawn* spawn = text::item_named(scene.spawns, group);
    if (!thing && !spawn) return type_in_scene(document, scene, name);
    const int count = (thing ? thing->count : spawn->count).value_or(1);
    const double number = mark == nowhere ? 0 : text::parse_number(name.substr(mark + 1)).value_or(-1);
    if (count > 1 ? number >= 1 && number <= count : mark == nowhere) return type_in_scene(document, scene, name);
    if (count <= 1) return Error(text::quote(group) + " is not a group; use its name alone");
    return Error(text::quote(group) + " is a group; name one of " + text::quote(group + "#1") + " to " +
                 text::quote(group + '#' + std::to_string(count)) + ", or use `count`");
}

std::string by_type(const Domain& domain, std::string_view name, TypeOfThing type_of) {
    const auto is_known = [&](std::string_view full) {
        return domain.find_action(full) || domain.find_goal(full) || domain.find_fact(full);
    };
    if (name.find('.') == nowhere || is_known(name)) return std::string(name);
    for (std::size_t dot = name.find('.'); dot != nowhere; dot = name.find('.', dot + 1)) {
        const Result<std::string> type = type_of(name.substr(0, dot));
        if (!type) continue;
        const std::string rest(name.substr(dot));
        if (!type->empty()) return *type + rest;
        for (const ThingTypeInfo& any : domain.thing_types()) {
            if (is_known(any.name + rest)) return any.name + rest;
        }
    }
    return std::string(name);
}

bool is_meant(std::string_view wanted, std::string_view name, const Things* things, Thing thing) {
    if (wanted == name) return true;
    if (!things || !things->contains(thing)) return false;
    const std::string& type = things->domain()[things->type_of(thing)].name;
    if (!name.starts_with(type + '.') || !wanted.ends_with(name.substr(type.size()))) return false;
    wanted.remove_suffix(name.size() - type.size());
    const std::string own = things->name(thing);
    return wanted == own || wanted == std::string_view(own).substr(0, own.rfind('#'));
}

/// Puts a plain fact in the place of each value that a condition reads.
class WorldCondition::Reader {
public:
    Reader(const Domain& agent, TypeOfThing type_of) : agent_(agent), type_of_(type_of) {
        document.curves = behaviour_of(agent).curves;
    }

    /// `it` is a thing of the type `counted`.
    std::string rewrite(std::string_view text, ThingTypeId counted) {
        std::string plain;
        while (!text.empty()) {
            const std::string_view word = text.substr(0, std::max<std::size_t>(word_length(text), 1));
            text.remove_prefix(word.size());
            const auto arguments = word == "count" && !counted.valid() ? bracketed(text) : std::nullopt;
            if (arguments) {
                plain += count(*arguments);
                text.remove_prefix(arguments->size());
            } else {
                // A function or a curve may have the name of a fact.
                plain += without_spaces(text).starts_with('(') ? std::string(word) : name(word, counted);
            }
        }
        return plain;
    }

    model::Document document;
    std::vector<Term> terms;
    Result<> result;

private:
    std::string refuse(const Error& error) {
        if (result) result = error;
        return {};
    }

    std::string count(std::string_view arguments) {
        const std::string_view inside = arguments.substr(0, arguments.size() - 1).substr(arguments.find('(') + 1);
        const std::size_t comma = inside.find(',');
        const auto type = agent_.find_thing_type(without_spaces(inside.substr(0, comma)));
        if (!type) return refuse(type.error());
        std::string condition = comma == nowhere ? "true" : rewrite(inside.substr(comma + 1), *type);
        return add({Term::Kind::count, "count" + std::string(arguments), {}, *type, std::move(condition)});
    }

    std::string name(std::string_view word, ThingTypeId counted) {
        const std::size_t dot = word.find('.');
        const auto own = word_length(word) > 0 ? agent_.find_fact(word) : Result<FactId>(FactId());
        if (own && own->valid() && !agent_[*own].thing_type.valid())
            return add({Term::Kind::agents, std::string(word), *own});
        if (dot == nowhere || dot == 0 || (word[0] >= '0' && word[0] <= '9')) return std::string(word);
        const std::string thing(word.substr(0, dot));
        if (agent_.find_slot(thing)) return refuse(own.error());
        const bool is_counted = counted.valid() && thing == "it";
        const Result<std::string> type = is_counted ? Result<std::string>(agent_[counted].name) : type_of_(thing);
        if (!type) return refuse(agent_.thing_types().empty() ? own.error() : type.error());
        const auto fact =
            agent_.find_fact(type->empty() ? by_type(agent_, word, type_of_) : *type + std::string(word.substr(dot)));
        if (!fact) return refuse(fact.error());
        return add(
            {is_counted ? Term::Kind::counted_things : Term::Kind::things, std::string(word), *fact, counted, thing});
    }

    /// Gives its fact's name, which is as near the written one as an identifier can be, since errors show it.
    std::string add(Term term) {
        for (std::size_t i = 0; i < terms.size(); ++i) {
            if (terms[i].written == term.written && terms[i].fact == term.fact) return document.facts[i].name;
        }
        model::Fact fact{.name = term.written, .type = model::FactType::integer};
        if (term.kind != Term::Kind::count) {
            fact.type = agent_[term.fact].type;
            fact.values = agent_[term.fact].values;
        }
        if (!std::ranges::all_of(fact.name, is_word_letter)) {
            std::ranges::replace_if(fact.name, std::not_fn(is_word_letter), '_');
            while (agent_.find_fact(fact.name) || text::item_named(document.facts, fact.name)) fact.name += '_';
        }
        terms.push_back(std::move(term));
        return document.facts.emplace_back(std::move(fact)).name;
    }

    const Domain& agent_;
    TypeOfThing type_of_;
};

Result<WorldCondition> WorldCondition::read(std::string_view text, const Domain& agent, TypeOfThing type_of) {
    Reader reader(agent, type_of);
    const std::string plain = agent.thing_types().empty() ? std::string() : reader.rewrite(text, {});
    if (!reader.result) return reader.result.error();
    WorldCondition made;
    made.agent_ = agent;
    if (std::ranges::all_of(reader.terms, [](const Term& term) { return term.kind == Term::Kind::agents; })) {
        const auto condition = agent.compile(text, ExpressionType::condition);
        if (!condition) return condition.error();
        made.condition_ = *condition;
        for (const FactId fact : condition->reads())
            made.terms_.push_back({Term::Kind::agents, agent[fact].name, fact});
        return made;
    }
    const auto own = compile(reader.document, std::string_view(), {.lazy_tables = true});
    const auto condition = own ? own->compile(plain, ExpressionType::condition) : own.error();
    if (!condition) return condition.error();
    made.own_ = *own;
    made.condition_ = *condition;
    made.state_ = own->initial_state();
    made.terms_ = std::move(reader.terms);
    for (Term& term : made.terms_) {
        term.is_shared = term.kind == Term::Kind::things;
        if (term.kind != Term::Kind::count) continue;
        const auto asked = own->compile(term.text, ExpressionType::condition);
        if (!asked) return asked.error();
        term.condition = *asked;
        term.is_shared = std::ranges::none_of(
            asked->reads(), [&](FactId fact) { return made.terms_[fact.index()].kind == Term::Kind::agents; });
    }
    return made;
}

double WorldCondition::count(const Term& term, const Things& things) {
    const auto bind = [&](Thing thing, FactId own) {
        const Term& read = terms_[own.index()];
        return read.kind != Term::Kind::counted_things ||
               (own_ && own_->set(state_, own, things.get(thing, read.fact)));
    };
    return static_cast<double>(std::ranges::count_if(things.all(term.type), [&](Thing thing) {
        return std::ranges::all_of(term.condition.reads(), [&](FactId own) { return bind(thing, own); }) &&
               term.condition.holds(state_);
    }));
}

void WorldCondition::measure(StateView facts, const Things& things) {
    is_defined_ = true;
    // A count comes after all that it reads.
    for (std::size_t i = 0; agent_ && i < terms_.size(); ++i) {
        Term& term = terms_[i];
        if (term.kind == Term::Kind::counted_things) continue;
        if (term.kind == Term::Kind::agents) {
            term.value = agent_->get(facts, term.fact);
        } else if (!term.is_shared || !knows_things_) {
            if (term.kind == Term::Kind::things && !things.contains(term.thing)) {
                const Result<Thing> found = things.find(term.text);
                term.thing = found ? *found : Thing::none;
            }
            term.value = term.kind == Term::Kind::count ? count(term, things) : things.get(term.thing, term.fact);
        }
        if (own_ && !own_->set(state_, FactId(i), term.value)) is_defined_ = false;
    }
    knows_things_ = true;
}

bool WorldCondition::holds(StateView facts, const Things& things) {
    if (!own_) return condition_.holds(facts);
    measure(facts, things);
    return is_defined_ && condition_.holds(state_);
}

std::vector<std::string> WorldCondition::values(StateView facts, const Things& things) {
    measure(facts, things);
    std::vector<std::string> words;
    for (const Term& term : terms_) {
        if (!agent_ || term.kind == Term::Kind::counted_things) continue;
        words.push_back(term.written + " = " +
                        (term.kind == Term::Kind::count ? text::rounded(term.value)
                                                        : value_in_words(*agent_, term.fact, term.value)));
    }
    return words;
}

}  // namespace ploy::sim::detail
