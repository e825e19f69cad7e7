#include "tree.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "ploy/core/detail/characters.hpp"
#include "ploy/core/text.hpp"

namespace ploy::json::detail {
namespace {

std::uint64_t pack_run(std::size_t first, std::size_t size) { return (std::uint64_t{first} << 32U) | size; }

}  // namespace

const Node* Tree::find(const Node& object, std::string_view key) const {
    const auto members = children(object);
    for (std::size_t i = 0; i < members.size(); i += 2) {
        if (text(members[i]) == key) return &members[i + 1];
    }
    return nullptr;
}

const Node* Tree::find(const Node& object, std::string_view key, Type type) const {
    const Node* found = find(object, key);
    return found != nullptr && found->type == type ? found : nullptr;
}

Value Tree::to_value(const Node& node, const Node* except) const {
    switch (node.type) {
        case Type::null: return {};
        case Type::flag: return node.payload != 0;
        case Type::integer: return std::bit_cast<std::int64_t>(node.payload);
        case Type::natural: return node.payload;
        case Type::real:
            if (node.numeral == 0) return node.number();
            return Numeral{numerals[node.numeral - 1], node.number()};
        case Type::text: return std::string(text(node));
        case Type::list: {
            Value::List items;
            items.reserve(node.size());
            for (const Node& item : children(node)) items.push_back(to_value(item));
            return items;
        }
        case Type::object: break;
    }
    const auto pairs = children(node);
    Value::Object members;
    members.reserve(pairs.size() / 2);
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
        if (&pairs[i + 1] != except) members.push_back({std::string(text(pairs[i])), to_value(pairs[i + 1])});
    }
    return members;
}

void TreeBuilder::text(Offset at, std::string_view text) {
    scalar(Type::text, at, pack_run(tree_.strings.size(), text.size()));
    tree_.strings += text;
}

void TreeBuilder::numeral(Offset at, Numeral number) {
    scalar(Type::real, at, std::bit_cast<std::uint64_t>(number.nearest));
    tree_.numerals.push_back(std::move(number.digits));
    // The limit on a file's values keeps the count within these bits.
    pending_.back().numeral = tree_.numerals.size() & 0xFFFFFFU;
}

void TreeBuilder::open(Type type, Offset at) {
    scalar(type, at, 0);
    open_.push_back(pending_.size());
}

Node TreeBuilder::close() {
    const auto inside = std::span(pending_).subspan(open_.back());
    const std::uint64_t run = pack_run(tree_.nodes.size(), inside.size());
    tree_.nodes.insert(tree_.nodes.end(), inside.begin(), inside.end());
    pending_.resize(open_.back());
    open_.pop_back();
    pending_.back().payload = run;
    return pending_.back();
}

void TreeBuilder::add(const Value& value) {
    if (value.is_list()) {
        open(Type::list, 0);
        for (const Value& item : value.items()) add(item);
        close();
    } else if (value.is_object()) {
        open(Type::object, 0);
        for (const Member& member : value.members()) {
            text(0, member.key);
            add(member.value);
        }
        close();
    } else if (value.is_text()) {
        text(0, value.text());
    } else if (const auto* integer = std::get_if<std::int64_t>(&value.data())) {
        scalar(Type::integer, 0, std::bit_cast<std::uint64_t>(*integer));
    } else if (const auto* natural = std::get_if<std::uint64_t>(&value.data())) {
        scalar(Type::natural, 0, *natural);
    } else if (const auto* written = std::get_if<Numeral>(&value.data())) {
        numeral(0, *written);
    } else if (value.is_number()) {
        scalar(Type::real, 0, std::bit_cast<std::uint64_t>(value.number()));
    } else {
        scalar(value.is_bool() ? Type::flag : Type::null, 0, value.flag() ? 1 : 0);
    }
}

void Tree::report(Offset at, Diagnostic mistake) {
    if (mistakes.size() == limits::mistakes) mistake.message = text::too_many_mistakes();
    if (!has_too_many_mistakes()) mistakes.emplace_back(at, std::move(mistake));
}

Diagnostics Tree::take_mistakes() {
    std::ranges::stable_sort(mistakes, {}, &std::pair<Offset, Diagnostic>::first);
    LineCounter lines(*this);
    Diagnostics located;
    for (auto& [at, mistake] : std::exchange(mistakes, {}))
        located.emplace_back(std::move(mistake)).location = lines.move_to(at);
    return located;
}

const SourceLocation& LineCounter::move_to(Offset offset) {
    for (; at_ < std::min<std::size_t>(offset, source_.size()); ++at_) {
        if (source_[at_] == '\n' || (source_[at_] == '\r' && source_[at_ + 1] != '\n')) {
            ++here_.line;
            here_.column = 1;
        } else if (!text::continues_character(source_[at_])) {
            ++here_.column;
        }
    }
    return here_;
}

}  // namespace ploy::json::detail
