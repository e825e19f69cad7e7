#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/key_table.hpp"
#include "tree.hpp"

namespace ploy::json::detail {

/// Knows which part of a Tree is being turned into model values, and words the mistakes found there.
class Reader {
public:
    explicit Reader(Tree& tree) : tree_(tree) {}

    /// While one lives, the reader is inside a member or an item.
    class Inside {
    public:
        Inside(Reader& reader, std::string_view key) : reader_(reader) { reader.steps_.emplace_back().key = key; }
        Inside(Reader& reader, std::size_t index) : reader_(reader) { reader.steps_.emplace_back().index = index; }
        Inside(const Inside&) = delete;
        Inside& operator=(const Inside&) = delete;
        ~Inside() { reader_.steps_.pop_back(); }

    private:
        Reader& reader_;
    };

    [[nodiscard]] const Tree& tree() const { return tree_; }

    /// True once reading on is pointless: past a limit, or with too many mistakes.
    [[nodiscard]] bool gave_up() const { return past_limit_ || tree_.has_too_many_mistakes(); }

    void error(const Node& node, std::string message, bool at_key = false);
    /// Reports a node of any other type. `wanted` is such as "a list".
    [[nodiscard]] bool expect(const Node& node, Type type, std::string_view wanted) {
        if (node.type != type) wrong_type(node, type, wanted);
        return node.type == type;
    }
    void wrong_type(const Node& node, Type type, std::string_view wanted);
    /// `owner` is such as "an action".
    void missing_key(const Node& object, std::string_view key, std::string_view owner);
    /// Returns the position of the known key that was likely meant and is not there, or `known.size()`.
    std::size_t unknown_key(const Node& object, const Node& key, std::span<const std::string_view> known,
                            std::string_view owner);
    /// The position of the text among the choices, or after a mistake that of the likeliest.
    std::size_t choose(const Node& node, std::span<const std::string_view> choices);
    /// Counts a list's items against the limits, before memory is spent on them. `most` is the list's own.
    [[nodiscard]] bool admit(const Node& list, std::size_t most);
    /// What is being read: "`cost`", or "each item of `effects`".
    [[nodiscard]] std::string subject() const;

private:
    static constexpr std::size_t no_index = SIZE_MAX;
    struct Step {
        std::string_view key;
        std::size_t index = no_index;
    };

    Tree& tree_;
    std::vector<Step> steps_;
    std::size_t objects_ = 0;
    bool past_limit_ = false;
};

// Reads and writes the model by its table of keys.

/// Sees each object once it is read, for the rules that span its keys.
using RecordCheck = void (*)(Reader& reader, const Node& node, model::Ref record);

/// Reads a whole tree. False where the record holds nothing worth looking at: the file is of another version
/// or kind, or the reader gave up.
[[nodiscard]] bool decode(Tree& tree, model::Ref record, RecordCheck check);
/// In the canonical form.
[[nodiscard]] Value encode(model::ConstRef record);

}  // namespace ploy::json::detail
