#include "reader.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/registry.hpp"
#include "syntax.hpp"

namespace ploy::json::detail {
namespace {

using model::Key;
using model::ValueKind;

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

void read_number(Reader& reader, const Node& node, std::string_view wanted, auto& out) {
    if (!node.is_number()) return reader.wrong_type(node, Type::real, wanted);
    refuse_overflows(reader, node);
    out = node.number();
}

void read_component(Reader& reader, const Node& node, Role role, model::Component& out) {
    const Tree& tree = reader.tree();
    const std::string_view naming = kind_key(role);
    if (node.type == Type::text) {
        return reader.error(node, reader.subject() + " must be an object; write {\"" + std::string(naming) +
                                      "\": " + write_value(tree.to_value(node), Layout::one_line) + "}");
    }
    if (!reader.expect(node, Type::object, "an object")) return;
    const Node* kind = tree.find(node, naming);
    out.parameters = tree.to_value(node, kind);
    if (kind != nullptr) {
        const Reader::Inside inside(reader, naming);
        if (reader.expect(*kind, Type::text, "text")) out.kind = tree.text(*kind);
    } else {
        std::vector<std::string_view> keys;
        for (const Member& member : out.parameters.members()) keys.emplace_back(member.key);
        const auto slip = text::nearest(naming, keys);
        reader.error(node, reader.subject() + " needs the key " + text::quote(naming) + " to say which " +
                               std::string(to_string(role)) + " it is; " +
                               (slip ? "is " + text::quote(*slip) + " meant to be that?" : "add it"));
    }
    refuse_overflows(reader, node);
    make_canonical(out.parameters);
}

class Decoder {
public:
    Decoder(Reader& reader, RecordCheck check) : reader_(reader), tree_(reader.tree()), check_(check) {}

    void record(const Node& node, model::Ref out) {
        if (!reader_.expect(node, Type::object, "an object")) return;
        const auto& [noun, keys, names] = out.table();
        std::bitset<model::KeyTable::most_keys> seen;
        const auto pairs = tree_.children(node);
        for (std::size_t i = 0; i < pairs.size() && !reader_.gave_up(); i += 2) {
            auto index = static_cast<std::size_t>(std::ranges::find(names, tree_.text(pairs[i])) - names.begin());
            // A misspelt key is read as what it likely meant, so that one slip makes one error.
            if (index == names.size()) index = reader_.unknown_key(node, pairs[i], names, noun);
            if (index == names.size() || seen[index]) continue;
            seen[index] = true;
            const Reader::Inside inside(reader_, names[index]);
            value(pairs[i + 1], keys[index], out[keys[index]]);
        }
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (keys[i].required && !seen[i]) reader_.missing_key(node, names[i], noun);
        }
        check_(reader_, node, out);
    }

private:
    void value(const Node& node, const Key& key, model::Ref out) {
        switch (out.kind()) {
            case ValueKind::version: break;
            case ValueKind::choice: return out.choose(reader_.choose(node, out.shape().choices));
            case ValueKind::record: return record(node, out);
            case ValueKind::optional: out.resize(1); return value(node, key, out.item(0));
            case ValueKind::list: return list(node, key, out);
            case ValueKind::map: return map(node, key, out);
            case ValueKind::component: return read_component(reader_, node, key.role, out.get<model::Component>());
            case ValueKind::data: out.get<Value>() = tree_.to_value(node); break;
            case ValueKind::int32: out.get<int>() = static_cast<int>(whole_number(reader_, node, INT_MAX)); break;
            case ValueKind::int64:
                out.get<std::int64_t>() = static_cast<std::int64_t>(whole_number(reader_, node, limits::largest_int));
                break;
            case ValueKind::number: return read_number(reader_, node, "a number", out.get<double>());
            case ValueKind::flag:
                if (reader_.expect(node, Type::flag, "`true` or `false`")) out.get<bool>() = node.payload != 0;
                break;
            case ValueKind::text:
                if (reader_.expect(node, Type::text, "text")) out.get<std::string>() = tree_.text(node);
                break;
            case ValueKind::quantity:
                return text_or_number(node, "a number or an expression in quotes", out.get<model::Quantity>());
            case ValueKind::literal:
                if (node.type != Type::flag)
                    return text_or_number(node, "`true`, `false`, a number or a value's name",
                                          out.get<model::Literal>());
                out.get<model::Literal>() = node.payload != 0;
        }
    }

    void text_or_number(const Node& node, std::string_view wanted, auto& out) {
        if (node.type != Type::text) return read_number(reader_, node, wanted, out);
        out = std::string(tree_.text(node));
    }

    /// An item that cannot be read still takes its place, so that paths into the list stay true.
    void list(const Node& node, const Key& key, model::Ref out) {
        if (!reader_.expect(node, Type::list, "a list")) return;
        const ValueKind kind = out.shape().innermost;
        if ((kind == ValueKind::record || kind == ValueKind::component) && !reader_.admit(node, key.most)) return;
        const auto items = tree_.children(node);
        out.resize(items.size());
        for (std::size_t i = 0; i < items.size() && !reader_.gave_up(); ++i) {
            const Reader::Inside inside(reader_, i);
            value(items[i], key, out.item(i));
        }
    }

    /// Sorts by name, as JSON gives the order of members no meaning.
    void map(const Node& node, const Key& key, model::Ref out) {
        if (!reader_.expect(node, Type::object, "an object of names and values")) return;
        const auto pairs = tree_.children(node);
        std::vector<std::pair<std::string_view, const Node*>> members;
        for (std::size_t i = 0; i < pairs.size(); i += 2) members.emplace_back(tree_.text(pairs[i]), &pairs[i + 1]);
        std::ranges::sort(members);
        out.resize(members.size());
        for (std::size_t i = 0; i < members.size() && !reader_.gave_up(); ++i) {
            out.name(i) = members[i].first;
            const Reader::Inside inside(reader_, members[i].first);
            value(*members[i].second, key, out.item(i));
        }
    }

    Reader& reader_;
    const Tree& tree_;
    RecordCheck check_;
};

template <class Plain>
Value write_plain(const Plain& value, const Key& /*key*/) {
    return value;
}

Value write_plain(double number, const Key& /*key*/) { return plain_number(number); }

template <class... Alternatives>
Value write_plain(const std::variant<Alternatives...>& value, const Key& key) {
    return std::visit([&](const auto& one) { return write_plain(one, key); }, value);
}

Value write_plain(const model::Component& component, const Key& key) {
    Value object = component.parameters;
    object.set(kind_key(key.role), component.kind);
    make_canonical(object);
    return object;
}

Value encode_value(model::ConstRef value, const Key& key) {
    switch (value.kind()) {
        case ValueKind::version: return model::format_version;
        case ValueKind::choice: return std::string(value.shape().choices[value.choice()]);
        case ValueKind::record: return encode(value);
        case ValueKind::optional: return encode_value(value.item(0), key);
        case ValueKind::list: {
            Value::List items(value.size());
            for (std::size_t i = 0; i < items.size(); ++i) items[i] = encode_value(value.item(i), key);
            return items;
        }
        case ValueKind::map: {
            Value::Object members(value.size());
            for (std::size_t i = 0; i < members.size(); ++i)
                members[i] = {value.name(i), encode_value(value.item(i), key)};
            std::ranges::sort(members, {}, &Member::key);
            return members;
        }
        default: return value.visit([&](const auto& plain) { return write_plain(plain, key); });
    }
}

/// False where the rest of the file is not worth reading, as it is of another version or kind.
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

}  // namespace

bool decode(Tree& tree, model::Ref record, RecordCheck check) {
    Reader reader(tree);
    if (!check_version(reader)) return false;
    Decoder(reader, check).record(tree.root, record);
    return !reader.gave_up();
}

Value encode(model::ConstRef record) {
    Value::Object members;
    for (const Key& key : record.table().keys) {
        const bool required = key.required || (!key.required_without.empty() &&
                                               !record[*record.table().find(key.required_without)].is_given());
        if (required || record[key].is_given())
            members.push_back({std::string(key.name), encode_value(record[key], key)});
    }
    return members;
}

}  // namespace ploy::json::detail
