#include "ploy/json/load.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "ploy/core/detail/characters.hpp"
#include "syntax.hpp"
#include "tree.hpp"

namespace ploy::json {
namespace detail {
namespace {

/// Follows paths down a tree. Lookups in large objects are indexed, so that many cost no more than a sort.
class OffsetFinder {
public:
    explicit OffsetFinder(const Tree& tree) : tree_(tree) {}

    Offset find(const Diagnostic& diagnostic, const Path& path) {
        const Node* node = &tree_.root;
        bool is_member = false;
        for (const std::string& segment : path.segments()) {
            const Node* next = child(*node, segment);
            if (next == nullptr) return node->at;
            is_member = node->type == Type::object;
            node = next;
        }
        if (diagnostic.at_key && is_member) return (node - 1)->at;
        if (diagnostic.span && node->type == Type::text) return inside_string(*node, diagnostic.span->offset);
        return node->at;
    }

private:
    using Members = std::map<std::string_view, const Node*>;

    const Node* child(const Node& node, std::string_view segment) {
        if (node.type == Type::list) {
            std::size_t index = 0;
            return parse_digits(segment, index) && index < node.size() ? &tree_.children(node)[index] : nullptr;
        }
        if (node.type != Type::object) return nullptr;
        const Members& members = members_of(node);
        const auto found = members.find(segment);
        return found == members.end() ? nullptr : found->second;
    }

    const Members& members_of(const Node& object) {
        const auto [entry, added] = members_.try_emplace(&object);
        const auto pairs = tree_.children(object);
        for (std::size_t i = 0; added && i < pairs.size(); i += 2) {
            const auto meant = tree_.meant_keys.find(pairs[i].at);
            entry->second.emplace(meant == tree_.meant_keys.end() ? tree_.text(pairs[i]) : meant->second,
                                  &pairs[i + 1]);
        }
        return entry->second;
    }

    /// Where a byte of a string's value is written, allowing for escapes.
    [[nodiscard]] Offset inside_string(const Node& node, std::size_t offset) const {
        const std::string_view source = tree_.source;
        std::size_t at = node.at + 1;
        for (std::size_t passed = 0; passed < std::min(offset, node.size()) && at + 1 < source.size();) {
            std::uint32_t unit = 0;
            if (source[at] != '\\') {
                at += 1;
                passed += 1;
            } else if (source[at + 1] == 'u' && parse_digits(source.substr(at + 2, 4), unit, 16)) {
                // Only a character of four bytes needs two escapes.
                const bool first_of_pair = unit >= 0xD800 && unit < 0xDC00;
                at += first_of_pair ? 12 : 6;
                do {
                    ++passed;
                } while (passed < node.size() && text::continues_character(tree_.text(node)[passed]));
            } else {
                at += 2;
                passed += 1;
            }
        }
        return static_cast<Offset>(at);
    }

    const Tree& tree_;
    std::map<const Node*, Members> members_;
};

/// Diagnostics, each with its path in one text.
using Unlocated = std::vector<std::pair<Diagnostic*, Path>>;

void locate_in(const Tree& tree, const Unlocated& unlocated) {
    OffsetFinder finder(tree);
    std::vector<Offset> offsets;
    for (const auto& [diagnostic, path] : unlocated) offsets.push_back(finder.find(*diagnostic, path));
    auto locations = locate_offsets(tree, offsets);
    for (std::size_t i = 0; i < unlocated.size(); ++i) unlocated[i].first->location = std::move(locations[i]);
}

}  // namespace

std::optional<IncludedItems::Place> IncludedItems::find(const Path& path) const {
    const std::vector<std::string> segments = path.segments();
    if (segments.size() < 2) return std::nullopt;
    const auto item = items.find(Path() / segments[0] / segments[1]);
    if (item == items.end()) return std::nullopt;
    Place found = item->second;
    for (std::size_t i = 2; i < segments.size(); ++i) found.path = found.path / segments[i];
    return found;
}

std::vector<SourceLocation> locate_offsets(const Tree& tree, std::span<const Offset> offsets) {
    std::vector<std::size_t> order(offsets.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t i) { return offsets[i]; });

    const std::string& source = tree.source;
    std::vector<SourceLocation> locations(offsets.size());
    SourceLocation here{.file = tree.name, .line = 1, .column = 1};
    std::size_t at = 0;
    for (const std::size_t i : order) {
        for (; at < std::min<std::size_t>(offsets[i], source.size()); ++at) {
            if (source[at] == '\n' || (source[at] == '\r' && source[at + 1] != '\n')) {
                ++here.line;
                here.column = 1;
            } else if (!text::continues_character(source[at])) {
                ++here.column;
            }
        }
        locations[i] = here;
    }
    return locations;
}

}  // namespace detail

SourceLocation SourceMap::locate(const Path& path) const {
    Diagnostics one{Diagnostic{.path = path}};
    locate(one);
    return one.front().location;
}

void SourceMap::locate(Diagnostics& diagnostics) const {
    std::map<const detail::Tree*, detail::Unlocated> by_text;
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.location.line != 0) continue;
        const auto included = included_items_ ? included_items_->find(diagnostic.path) : std::nullopt;
        by_text[included ? included->tree.get() : tree_.get()].emplace_back(
            &diagnostic, included ? included->path : diagnostic.path);
    }
    for (const auto& [tree, unlocated] : by_text) {
        if (tree != nullptr) detail::locate_in(*tree, unlocated);
    }
    if (!tree_) return;
    std::ranges::stable_sort(diagnostics, {}, [this](const Diagnostic& one) {
        const SourceLocation& at = one.location;
        return std::tuple(at.file != tree_->name, std::string_view(at.file), at.line, at.column);
    });
}

std::optional<Origin> SourceMap::origin(const Path& path) const {
    const auto included = included_items_ ? included_items_->find(path) : std::nullopt;
    if (!included) return std::nullopt;
    return Origin{included->tree->name, included->path};
}

}  // namespace ploy::json
