#include "reader.hpp"

#include <algorithm>
#include <utility>

#include "ploy/core/text.hpp"

namespace ploy::json::detail {
namespace {

/// An item in memory is many times the size of its shortest text, so the size of a file alone is too loose a limit.
constexpr std::size_t most_objects = 1'000'000;

/// What people who come from other tools write, where the spelling is no guide, and what they mean.
constexpr std::pair<std::string_view, std::string_view> synonyms[]{
    {"boolean", "bool"},
    {"integer", "int"},
    {"number", "float"},
    {"double", "float"},
    {"string", "enum"},
    {"int", "integer"},
    {"float", "number"},
    {"enum", "choice"},
    {"string", "text"},
    {"pre", "preconditions"},
    {"requires", "preconditions"},
    {"conditions", "preconditions"},
    {"preconditions", "when"},
    {"post", "effects"},
    {"postconditions", "effects"},
    {"default", "initial"},
    {"value", "initial"},
    {"minimum", "min"},
    {"maximum", "max"},
    {"id", "name"},
    {"comment", "description"},
    {"version", "ploy"},
    {"parts", "slots"},
};

std::optional<std::string_view> likely_meant(std::string_view written, std::span<const std::string_view> known) {
    for (const auto& [synonym, meant] : synonyms) {
        if (synonym == written && std::ranges::count(known, meant) > 0) return meant;
    }
    return text::nearest(written, known);
}

std::size_t position_of(std::string_view name, std::span<const std::string_view> known) {
    return static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
}

std::string in_words(const Tree& tree, const Node& node) {
    switch (node.type) {
        case Type::null: return "`null`";
        case Type::flag: return node.payload != 0 ? "`true`" : "`false`";
        case Type::text: return "the text " + text::quote(tree.text(node));
        case Type::list: return "a list";
        case Type::object: return "an object";
        default: return "the number " + text::number(node.number());
    }
}

std::string_view fix_for_type(const Tree& tree, const Node& node, Type wanted) {
    if (node.type == Type::null) return "; give it a value or leave it out";
    if (wanted == Type::list && node.type == Type::object) return "; write each item by itself between `[` and `]`";
    if (wanted == Type::list) return "; put it between `[` and `]`";
    if (wanted == Type::object) return "; write its keys and values between `{` and `}`";
    if (node.type == Type::list && node.size() == 1) return "; remove the square brackets";
    if (wanted == Type::text && (node.is_number() || node.type == Type::flag)) return "; put it in double quotes";
    if (node.type != Type::text) return {};
    const std::string_view written = tree.text(node);
    const bool only_quoted =
        wanted == Type::flag ? written == "true" || written == "false" : text::parse_number(written).has_value();
    return only_quoted ? "; remove the quotes" : "";
}

}  // namespace

void Reader::error(const Node& node, std::string message, bool at_key) {
    if (gave_up()) return;
    Path path;
    for (const Step& step : steps_) path = step.index == no_index ? path / step.key : path / step.index;
    tree_.report(node.at, {.message = std::move(message), .path = std::move(path), .at_key = at_key});
}

std::string Reader::subject() const {
    if (steps_.empty()) return "the file";
    const auto member = std::find_if(steps_.rbegin(), steps_.rend(), [](const Step& s) { return s.index == no_index; });
    return (member == steps_.rbegin() ? "" : "each item of ") + text::quote(member->key);
}

void Reader::wrong_type(const Node& node, Type type, std::string_view wanted) {
    error(node, subject() + " must be " + std::string(wanted) + ", not " + in_words(tree_, node) +
                    std::string(fix_for_type(tree_, node, type)));
}

void Reader::missing_key(const Node& object, std::string_view key, std::string_view owner) {
    const Inside inside(*this, key);
    error(object, std::string(owner) + " needs the key " + text::quote(key) + "; add it");
}

std::size_t Reader::unknown_key(const Node& object, const Node& key, std::span<const std::string_view> known,
                                std::string_view owner) {
    const std::string_view written = tree_.text(key);
    const auto meant = likely_meant(written, known);
    std::string fix;
    if (meant) {
        fix = "did you mean " + text::quote(*meant) + "?";
    } else {
        for (const std::string_view one : known) fix += (fix.empty() ? "its keys are " : ", ") + text::quote(one);
        if (known.back() == "extras") fix += " (for the game's own data)";
    }
    const Inside inside(*this, written);
    error(key, "unknown key " + text::quote(written) + " in " + std::string(owner) + "; " + fix, true);
    if (!meant || tree_.find(object, *meant) != nullptr) return known.size();
    const std::size_t position = position_of(*meant, known);
    tree_.meant_keys.emplace(key.at, known[position]);
    return position;
}

std::size_t Reader::choose(const Node& node, std::span<const std::string_view> choices) {
    if (node.type != Type::text) {
        error(node, subject() + " must be " + text::list(choices, "or") + ", not " + in_words(tree_, node));
        return 0;
    }
    const std::string_view written = tree_.text(node);
    if (const std::size_t position = position_of(written, choices); position < choices.size()) return position;
    const auto meant = likely_meant(written, choices);
    error(node, subject() + " cannot be " + text::quote(written) +
                    (meant ? "; did you mean " + text::quote(*meant) + "?" : "; use " + text::list(choices, "or")));
    return meant ? position_of(*meant, choices) : 0;
}

bool Reader::admit(const Node& list, std::size_t most) {
    objects_ += list.size();
    if (list.size() > most) {
        error(list, subject() + " has " + std::to_string(list.size()) + " items, which is past the limit of " +
                        std::to_string(most) + " " + std::string(steps_.back().key) + " an agent; split the file");
    } else if (objects_ > most_objects) {
        error(list, "with " + subject() + ", the file is past the limit of " + std::to_string(most_objects) +
                        " items; split it");
    } else {
        return true;
    }
    past_limit_ = true;
    return false;
}

}  // namespace ploy::json::detail
