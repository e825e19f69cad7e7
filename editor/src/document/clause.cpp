#include "document/clause.hpp"

#include <span>

#include "ploy/model/syntax.hpp"

namespace ploy::editor {
namespace {

using syntax::Kind;

std::string slice(std::string_view text, TextSpan span) { return std::string(text.substr(span.offset, span.length)); }

std::optional<std::string> single_value(std::string_view text, std::span<const syntax::Node> nodes) {
    if (nodes.size() == 1) return slice(text, nodes[0].span);
    if (nodes.size() == 2 && nodes[0].kind == Kind::number && nodes[1].kind == Kind::negate) {
        return '-' + slice(text, nodes[0].span);
    }
    return std::nullopt;
}

const char* comparison(Kind kind) {
    switch (kind) {
        case Kind::equal: return "==";
        case Kind::not_equal: return "!=";
        case Kind::less: return "<";
        case Kind::less_equal: return "<=";
        case Kind::greater: return ">";
        case Kind::greater_equal: return ">=";
        default: return nullptr;
    }
}

std::optional<Clause> condition_clause(std::string_view text) {
    const auto tree = syntax::parse_expression(text);
    if (!tree || tree->front().kind != Kind::name) return std::nullopt;
    const std::string fact = slice(text, tree->front().span);
    if (tree->size() == 1) return Clause{fact, "==", "true"};
    if (tree->size() == 2 && tree->back().kind == Kind::logical_not) return Clause{fact, "==", "false"};
    const char* op = comparison(tree->back().kind);
    const auto value = single_value(text, std::span(*tree).subspan(1, tree->size() - 2));
    if (op == nullptr || !value) return std::nullopt;
    if (tree->back().kind == Kind::not_equal && (value == "true" || value == "false")) {
        return Clause{fact, "==", value == "true" ? "false" : "true"};
    }
    return Clause{fact, op, *value};
}

std::optional<Clause> effect_clause(std::string_view text) {
    const auto effect = syntax::parse_effect(text);
    const auto value = effect ? single_value(text, effect->value) : std::nullopt;
    if (!value) return std::nullopt;
    const char* change = effect->assign == syntax::Assign::add ? "+=" : "-=";
    return Clause{slice(text, effect->fact), effect->assign == syntax::Assign::set ? "=" : change, *value};
}

}  // namespace

std::optional<Clause> read_clause(std::string_view text, ClauseKind kind) {
    return kind == ClauseKind::condition ? condition_clause(text) : effect_clause(text);
}

std::string write_clause(const Clause& clause) {
    if (clause.op == "==" && clause.value == "true") return clause.fact;
    if (clause.op == "==" && clause.value == "false") return "not " + clause.fact;
    return clause.fact + ' ' + clause.op + ' ' + clause.value;
}

}  // namespace ploy::editor
