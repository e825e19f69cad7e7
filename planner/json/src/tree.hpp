#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/core/basics.hpp"
#include "ploy/model/diagnostic.hpp"
#include "ploy/model/value.hpp"

namespace ploy::json::detail {

/// A position in a text, in bytes. The limit on a file's size keeps it within 32 bits.
using Offset = std::uint32_t;

enum class Type : std::uint8_t { null, flag, integer, natural, real, text, list, object };

/// One JSON value or key.
struct Node {
    Type type : 8 = Type::null;
    /// For a real number that a double cannot hold as written, its place in `Tree::numerals`, from 1.
    std::uint32_t numeral : 24 = 0;
    Offset at = 0;
    /// A scalar's bits, or the start and size of a run of `Tree::strings` or `Tree::nodes`.
    std::uint64_t payload = 0;

    [[nodiscard]] bool is_number() const { return type >= Type::integer && type <= Type::real; }
    [[nodiscard]] double number() const {
        if (type == Type::real) return std::bit_cast<double>(payload);
        return type == Type::natural ? static_cast<double>(payload)
                                     : static_cast<double>(std::bit_cast<std::int64_t>(payload));
    }
    [[nodiscard]] std::size_t first() const { return payload >> 32U; }
    [[nodiscard]] std::size_t size() const { return payload & UINT32_MAX; }
};

/// A parsed text in three flat arrays, which is several times quicker to build and free than a tree of objects.
struct Tree {
    std::string name;
    /// UTF-8, without a byte order mark. Empty for a tree that was made from a Value.
    std::string source;
    std::string strings;
    std::vector<Node> nodes;
    std::vector<std::string> numerals;
    Node root;
    /// The known key that each misspelt one was read as, by the misspelt one's offset.
    std::map<Offset, std::string_view> meant_keys;
    bool has_comments = false;
    /// In the order in which they were found. Their lines and columns are worked out together, at the end.
    std::vector<std::pair<Offset, Diagnostic>> mistakes;

    void report(Offset at, Diagnostic mistake);
    [[nodiscard]] bool has_too_many_mistakes() const { return mistakes.size() > limits::mistakes; }
    /// Located, and in file order.
    [[nodiscard]] Diagnostics take_mistakes();

    [[nodiscard]] std::string_view text(const Node& node) const { return {strings.data() + node.first(), node.size()}; }
    /// A list's items, or an object's keys and values in turn.
    [[nodiscard]] std::span<const Node> children(const Node& node) const {
        return std::span(nodes).subspan(node.first(), node.size());
    }
    /// The value of an object's member, or null. Its key is the node before it.
    [[nodiscard]] const Node* find(const Node& object, std::string_view key) const;
    /// Null also where the value is of another type.
    [[nodiscard]] const Node* find(const Node& object, std::string_view key, Type type) const;
    /// `except` is the value of a member to leave out.
    [[nodiscard]] Value to_value(const Node& node, const Node* except = nullptr) const;
};

/// Fills a Tree from values in the order in which they are written.
class TreeBuilder {
public:
    explicit TreeBuilder(Tree& tree) : tree_(tree) {}

    void scalar(Type type, Offset at, std::uint64_t bits) {
        pending_.emplace_back() = {.type = type, .at = at, .payload = bits};
    }
    void numeral(Offset at, Numeral number);
    void text(Offset at, std::string_view text);
    void open(Type type, Offset at);
    /// Returns the list or object that is now whole.
    Node close();
    void add(const Value& value);
    void finish() { tree_.root = pending_.front(); }
    [[nodiscard]] std::size_t depth() const { return open_.size(); }
    /// The list or object that is open, or null.
    [[nodiscard]] const Node* inside() const { return open_.empty() ? nullptr : &pending_[open_.back() - 1]; }

private:
    Tree& tree_;
    std::vector<Node> pending_;
    std::vector<std::size_t> open_;
};

/// Finds lines and columns in one pass over a text.
class LineCounter {
public:
    explicit LineCounter(const Tree& tree) : source_(tree.source), here_{tree.name, 1, 1} {}
    /// No earlier than the last.
    const SourceLocation& move_to(Offset offset);

private:
    const std::string& source_;
    SourceLocation here_;
    std::size_t at_ = 0;
};

/// Where each included item of a merged document is written.
struct IncludedItems {
    struct Place {
        std::shared_ptr<const Tree> tree;
        Path path;
    };
    /// By the item's path in the merged document.
    std::map<Path, Place> items;

    /// For an item, or any place inside one.
    [[nodiscard]] std::optional<Place> find(const Path& path) const;
};

}  // namespace ploy::json::detail
