#include "compile/family_member.hpp"

#include <algorithm>

#include "ploy/model/families.hpp"

namespace ploy::detail {
namespace {

void bind_texts(Value& value, const FamilyMember& member) {
    if (auto* text = std::get_if<std::string>(&value.data())) {
        if (text->find(member.list->name) == std::string::npos) return;
        const auto tree = syntax::parse_expression(*text);
        const auto bind = [&](std::string_view name) { return member.bind(name); };
        *text = tree ? respelt(*text, {0, text->size()}, *tree, member, bind) : bind(*text);
    } else if (auto* items = std::get_if<Value::List>(&value.data())) {
        for (Value& item : *items) bind_texts(item, member);
    } else if (auto* parameters = std::get_if<Value::Object>(&value.data())) {
        for (auto& [key, parameter] : *parameters) {
            if (key != "description" && key != "extras" && key != "kind" && key != "strategy")
                bind_texts(parameter, member);
        }
    }
}

}  // namespace

std::string FamilyMember::name_in(std::string_view family) const {
    return list ? model::member_name(family, value) : std::string(family);
}

std::string FamilyMember::bind(std::string_view name) const {
    if (stands_for_value(name)) return std::string(value);
    std::string bound(name);
    const std::size_t first = name.rfind('[') + 1;
    if (first == 0 || !name.ends_with(']')) return bound;
    const std::size_t length = name.find(']', first) - first;
    if (stands_for_value(name.substr(first, length))) bound.replace(first, length, value);
    return bound;
}

model::Component FamilyMember::bind(model::Component component) const {
    if (list) bind_texts(component.parameters, *this);
    return component;
}

std::optional<model::Component> FamilyMember::bind(const std::optional<model::Component>& component) const {
    return component ? std::optional(bind(*component)) : std::nullopt;
}

std::optional<bool> FamilyMember::decide(std::string_view text, std::span<const syntax::Node> nodes) const {
    using syntax::Kind;
    if (!list || nodes.size() < 3 || nodes[0].kind != Kind::name || nodes[1].kind != Kind::name) return std::nullopt;
    if (nodes[2].kind != Kind::equal && nodes[2].kind != Kind::not_equal) return std::nullopt;
    const std::string_view left = text.substr(nodes[0].span.offset, nodes[0].span.length);
    const std::string_view right = text.substr(nodes[1].span.offset, nodes[1].span.length);
    if (!stands_for_value(left) && !stands_for_value(right)) return std::nullopt;
    const std::string other = bind(stands_for_value(left) ? right : left);
    if (!syntax::is_identifier(other) || std::ranges::find(list->values, other) == list->values.end())
        return std::nullopt;
    return (other == value) == (nodes[2].kind == Kind::equal);
}

std::string respelt(std::string_view text, TextSpan whole, std::span<const syntax::Node> nodes,
                    const FamilyMember& member, const NameSpelling& spell) {
    std::string result;
    std::size_t copied = whole.offset;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].kind != syntax::Kind::name) continue;
        const std::optional<bool> truth = member.decide(text, nodes.subspan(i));
        if (truth) i += 2;
        const TextSpan span = nodes[i].span;
        result += text.substr(copied, span.offset - copied);
        result += truth ? model::to_text(*truth) : spell(text.substr(span.offset, span.length));
        copied = span.offset + span.length;
    }
    return result.append(text.substr(copied, whole.offset + whole.length - copied));
}

}  // namespace ploy::detail
