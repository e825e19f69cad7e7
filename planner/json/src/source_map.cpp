#include "ploy/json/load.hpp"

#include <algorithm>
#include <tuple>

#include "ploy/core/detail/characters.hpp"
#include "syntax.hpp"
#include "tree.hpp"

namespace ploy::json {
namespace detail {
namespace {

/// Follows paths down one tree. Lookups in large objects are indexed, so that many cost no more than a sort.
class Locator {
public:
    explicit Locator(const Tree& tree) : tree_(tree) {}

    void add(Diagnostic& diagnostic, const Path& path) { waiting_.emplace(find(diagnostic, path), &diagnostic); }
    void locate_all() const {
        LineCounter lines(tree_);
        for (const auto& [offset, diagnostic] : waiting_) diagnostic->location = lines.move_to(offset);
    }

private:
    using Members = std::map<std::string_view, const Node*>;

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
    std::multimap<Offset, Diagnostic*> waiting_;
};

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

}  // namespace detail

SourceLocation SourceMap::locate(const Path& path) const {
    Diagnostics one{Diagnostic{.path = path}};
    locate(one);
    return one.front().location;
}

void SourceMap::locate(Diagnostics& diagnostics) const {
    std::map<const detail::Tree*, detail::Locator> locators;
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.location.line != 0) continue;
        const auto included = included_items_ ? included_items_->find(diagnostic.path) : std::nullopt;
        const detail::Tree* tree = included ? included->tree.get() : tree_.get();
        if (tree != nullptr)
            locators.try_emplace(tree, *tree)
                .first->second.add(diagnostic, included ? included->path : diagnostic.path);
    }
    for (const auto& [tree, locator] : locators) locator.locate_all();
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
