#include "codec.hpp"

#include <climits>
#include <cmath>

#include "ploy/core/limits.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "syntax.hpp"

namespace ploy::json::detail {
namespace {

double whole_number(Reader& reader, const Node& node, double largest) {
    if (!node.is_number() || node.number() != std::floor(node.number())) {
        reader.wrong_type(node, Type::integer, "a whole number");
    } else if (std::abs(node.number()) > largest) {
        reader.error(node, reader.subject() + " is too large; its size can be at most " + text::number(largest));
    } else {
        return node.number();
    }
    return 0;
}

/// Only a game's own data may hold a number that overflows, since nothing is worked out from that.
void refuse_overflows(Reader& reader, const Node& node) {
    const Tree& tree = reader.tree();
    if (node.numeral != 0 && std::abs(node.number()) == largest_real)
        reader.error(node, text::quote(tree.numerals[node.numeral - 1]) + " is too large for a number");
    if (tree.numerals.empty() || (node.type != Type::list && node.type != Type::object)) return;
    const auto children = tree.children(node);
    for (std::size_t i = 0; i < children.size(); ++i) {
        const bool is_member = node.type == Type::object && i % 2 == 1;
        if (!is_member || tree.text(children[i - 1]) != "extras") refuse_overflows(reader, children[i]);
    }
}

double real_number(Reader& reader, const Node& node) {
    refuse_overflows(reader, node);
    return node.number();
}

/// What says which thing this is comes first, and the game's own data last.
int parameter_rank(std::string_view key) {
    constexpr std::array<std::string_view, 4> leading{"strategy", "kind", "name", "description"};
    return key == "extras" ? INT_MAX : static_cast<int>(std::ranges::find(leading, key) - leading.begin());
}

/// Makes parameters that mean the same be the same, whatever their order and however their numbers are spelt.
void make_canonical(Value& value) {
    // A long whole number may be an id for a game's own component, so it keeps its digits.
    const auto* numeral = std::get_if<Numeral>(&value.data());
    if (std::holds_alternative<double>(value.data()) || (numeral != nullptr && !is_whole(numeral->digits))) {
        value = plain_number(value.number());
    } else if (auto* items = std::get_if<Value::List>(&value.data())) {
        for (Value& item : *items) make_canonical(item);
    } else if (auto* members = std::get_if<Value::Object>(&value.data())) {
        std::ranges::sort(*members, {}, [](const Member& member) {
            return std::pair(parameter_rank(member.key), std::string_view(member.key));
        });
        for (Member& member : *members) {
            if (member.key != "extras") make_canonical(member.value);
        }
    }
}

}  // namespace

void decode(Reader& reader, const Node& node, const Key& /*key*/, bool& out) {
    if (reader.expect(node, Type::flag, "`true` or `false`")) out = node.payload != 0;
}

void decode(Reader& reader, const Node& node, const Key& /*key*/, int& out) {
    out = static_cast<int>(whole_number(reader, node, INT_MAX));
}

void decode(Reader& reader, const Node& node, const Key& /*key*/, std::int64_t& out) {
    out = static_cast<std::int64_t>(whole_number(reader, node, limits::largest_int));
}

void decode(Reader& reader, const Node& node, const Key& /*key*/, double& out) {
    if (node.is_number() || reader.expect(node, Type::real, "a number")) out = real_number(reader, node);
}

void decode(Reader& reader, const Node& node, const Key& /*key*/, std::string& out) {
    if (reader.expect(node, Type::text, "text")) out = reader.tree().text(node);
}

void decode(Reader& reader, const Node& node, const Key& /*key*/, Value& out) { out = reader.tree().to_value(node); }

void decode(Reader& reader, const Node& node, const Key& /*key*/, model::Quantity& out) {
    if (node.type == Type::text) {
        out = std::string(reader.tree().text(node));
    } else if (node.is_number() || reader.expect(node, Type::real, "a number or an expression in quotes")) {
        out = real_number(reader, node);
    }
}

void decode(Reader& reader, const Node& node, const Key& /*key*/, model::Literal& out) {
    if (node.type == Type::text) {
        out = std::string(reader.tree().text(node));
    } else if (node.type == Type::flag) {
        out = node.payload != 0;
    } else if (node.is_number() || reader.expect(node, Type::real, "`true`, `false`, a number or a value's name")) {
        out = real_number(reader, node);
    }
}

void decode(Reader& reader, const Node& node, const Key& key, model::Component& out) {
    const std::string_view naming = kind_key(key.role);
    if (node.type == Type::text) {
        return reader.error(node, reader.subject() + " must be an object; write {\"" + std::string(naming) +
                                      "\": " + write_value(reader.tree().to_value(node), Layout::one_line) + "}");
    }
    if (!reader.expect(node, Type::object, "an object")) return;
    if (const Node* kind = reader.tree().find(node, naming)) {
        const Reader::Inside inside(reader, naming);
        decode(reader, *kind, key, out.kind);
    } else {
        std::vector<std::string_view> keys;
        const auto pairs = reader.tree().children(node);
        for (std::size_t i = 0; i < pairs.size(); i += 2) keys.push_back(reader.tree().text(pairs[i]));
        const auto slip = text::nearest(naming, keys);
        reader.error(node, reader.subject() + " needs the key " + text::quote(naming) + " to say which " +
                               std::string(to_string(key.role)) + " it is; " +
                               (slip ? "is " + text::quote(*slip) + " meant to be that?" : "add it"));
    }
    refuse_overflows(reader, node);
    out.parameters = reader.tree().to_value(node);
    out.parameters.erase(naming);
    make_canonical(out.parameters);
}

Value encode(const model::Component& component, const Key& key) {
    Value object = component.parameters;
    object.set(kind_key(key.role), component.kind);
    make_canonical(object);
    return object;
}

Value sorted_by_key(Value::Object members) {
    std::ranges::sort(members, {}, &Member::key);
    return members;
}

bool check_version(Reader& reader) {
    const Tree& tree = reader.tree();
    const std::string current = std::to_string(model::format_version);
    if (tree.root.type != Type::object) {
        reader.error(tree.root, "the file must be one object, such as {\"ploy\": " + current + "}");
        return false;
    }
    const Reader::Inside inside(reader, "ploy");
    const Node* node = tree.find(tree.root, "ploy");
    if (node == nullptr) {
        reader.error(
            tree.root,
            "the key `ploy`, the format's version, is missing; if this is a Ploy file, add \"ploy\": " + current);
        return std::ranges::any_of(std::array{"facts", "actions", "goals", "parts", "agents", "strategies"},
                                   [&](const char* key) { return tree.find(tree.root, key) != nullptr; });
    }
    refuse_overflows(reader, *node);
    if (node->is_number() && node->number() == largest_real) return false;
    if (node->is_number() && node->number() > model::format_version) {
        reader.error(*node, "this file has format version " + text::number(node->number()) +
                                ", which is newer than version " + current + " that this Ploy reads; update Ploy");
        return false;
    }
    if (!node->is_number() || node->number() != model::format_version) {
        reader.wrong_type(*node, Type::integer, "the format's version, " + current);
    }
    return true;
}

}  // namespace ploy::json::detail
