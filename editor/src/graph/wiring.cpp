#include "graph/wiring.hpp"

#include <algorithm>

#include "document/clause.hpp"
#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::editor {
namespace {

bool names_self(const std::string& fact) {
    return fact == "self" || fact.starts_with("self.") || fact.find("[self.") != std::string::npos;
}

/// A fact's name at `from`, as it is written at `to`.
Result<std::string> carried(Session& session, const std::string& fact, const Path& from, const Path& to) {
    const Path part = self_at(from);
    if (!names_self(fact) || part == self_at(to)) return fact;
    const std::string name(session.document().at(part)["name"].text());
    if (kind_at(part) == ItemKind::thing_type) {
        return Error("each " + text::quote(name) + " has its own " + text::quote(fact) +
                     ", so outside the type only `count` can read it");
    }
    if (const model::Agent* agent = session.agent()) {
        const auto slot = std::ranges::find(agent->slots, name, &model::Slot::part);
        if (slot != agent->slots.end())
            return std::string(fact).replace(fact.find("self"), std::string_view("self").size(), slot->name);
    }
    return Error("fit " + text::quote(name) + " to this agent first, so that its facts have a name outside it");
}

Result<Clause> condition_after(Session& session, const Path& effect) {
    const std::string written(session.document().at(effect).text());
    const auto parsed = syntax::parse_effect(written);
    if (!parsed) return Error("only an effect that is written in full can be required");
    const std::string fact = written.substr(parsed->fact.offset, parsed->fact.length);
    const auto clause = read_clause(written, ClauseKind::effect);
    if (clause && clause->op == "=") return Clause{fact, "==", clause->value};
    const auto known = NamesInScope(session.document().model(), effect).find(fact);
    if (known && known->type == model::FactType::boolean) return Clause{fact, "==", "true"};
    if (known && !known->values.empty()) return Clause{fact, "==", known->values.front()};
    const bool lowers = parsed->assign == syntax::Assign::subtract ||
                        std::ranges::count(parsed->value, syntax::Kind::subtract, &syntax::Node::kind) > 0;
    return lowers ? Clause{fact, "<=", "0"} : Clause{fact, ">=", "1"};
}

Result<Clause> effect_meeting(Session& session, const Port& need) {
    const Path& condition = need.path;
    const std::string written =
        need.from_range ? need.text.toStdString() : std::string(session.document().at(condition).text());
    const std::string list = last_key(condition.parent());
    const auto clause = read_clause(written, ClauseKind::condition);
    if (!clause || list == "perform") return Error("no one effect meets this; add the action from the Add menu");
    const auto known = NamesInScope(session.document().model(), condition).find(clause->fact);
    if (!known) return Error("there is no fact " + text::quote(clause->fact));
    if (!known->writable)
        return Error(text::quote(clause->fact) + " is worked out from other facts, so no action can write it");
    if (clause->op == "==") return Clause{clause->fact, "=", clause->value};
    const auto other =
        std::ranges::find_if(known->values, [&](const std::string& value) { return value != clause->value; });
    if (other != known->values.end()) return Clause{clause->fact, "=", *other};
    return Clause{clause->fact, clause->op[0] == '<' ? "-=" : "+=", "1"};
}

Result<> add_clause(Session& session, Result<Clause> clause, const Path& from, const Path& list) {
    if (!clause) return clause.error();
    const auto fact = carried(session, clause->fact, from, list);
    if (!fact) return fact.error();
    clause->fact = *fact;
    const std::string written = write_clause(*clause);
    if (std::ranges::count(session.document().at(list).items(), Value(written)) > 0) {
        return Error("it already has " + text::quote(written));
    }
    session.document().edit("Connect", [&](Edit& edit) {
        edit.append(list, written);
        edit.selection = {list.parent()};
    });
    return {};
}

}  // namespace

Result<> require_effect(Session& session, const Path& effect, const Path& item) {
    return add_clause(session, condition_after(session, effect), effect,
                      item / (kind_at(item) == ItemKind::goal ? "conditions" : "preconditions"));
}

Result<> serve_condition(Session& session, const Port& need, const Path& action) {
    if (kind_at(action) != ItemKind::action)
        return Error("a goal has no effects; drop it on an action, or on empty space");
    return add_clause(session, effect_meeting(session, need), need.path, action / "effects");
}

Result<> add_action_meeting(Session& session, const Port& need, const std::function<void(Edit&, const Path&)>& place) {
    const auto effect = effect_meeting(session, need);
    if (!effect) return effect.error();
    const bool lowers = effect->value == "false" || effect->op == "-=";
    const std::string name = (lowers ? "end_" : "get_") + effect->fact.substr(effect->fact.find('.') + 1);
    const Path owner = names_self(effect->fact) ? self_at(need.path) : Path();
    session.document().edit("Add action", [&](Edit& edit) {
        const Value action = Value::Object{{"name", name}, {"effects", Value::List{write_clause(*effect)}}};
        place(edit, add_item(edit, ItemKind::action, owner, action));
    });
    session.reveal(session.document().current() / "name");
    return {};
}

}  // namespace ploy::editor
