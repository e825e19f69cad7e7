#include "search/tree_layout.hpp"

#include <algorithm>

namespace ploy::editor {
namespace {

constexpr std::size_t largest_whole_tree = 24;
constexpr std::size_t most_ancestors = 12;
constexpr std::size_t most_siblings = 7;
constexpr double column_pitch = TreeBox::width + 30;
constexpr double row_pitch = TreeBox::height + 9;

class TreeArranger {
public:
    TreeArranger(const SearchFrame& frame, NodeId focus) : frame_(frame), whole_(frame.size() <= largest_whole_tree) {
        for (NodeId node = focus; node.valid(); node = frame[node].parent) {
            if (whole_ || path_.size() <= most_ancestors) {
                path_.push_back(node);
            } else {
                ++earlier_;
            }
        }
    }

    std::vector<TreeBox> run() && {
        if (earlier_ == 0) {
            place(path_.back(), std::nullopt, 0);
        } else {
            boxes_.push_back({.node = frame_[path_.back()].parent, .left_out = earlier_, .on_path = true});
            put(0, 0, place(path_.back(), 0, 1));
        }
        return std::move(boxes_);
    }

private:
    [[nodiscard]] bool on_path(NodeId node) const { return std::ranges::find(path_, node) != path_.end(); }

    double put(std::size_t box, std::size_t column, double top) {
        boxes_[box].area = {static_cast<double>(column) * column_pitch, top, TreeBox::width, TreeBox::height};
        return top;
    }

    /// Gives the box's top.
    double place(NodeId node, std::optional<std::size_t> parent, std::size_t column) {
        const std::size_t box = boxes_.size();
        boxes_.push_back({.node = node, .parent = parent, .on_path = on_path(node)});
        const std::span<const NodeId> children = frame_.children(node);
        if (children.empty() || (!whole_ && !on_path(node))) {
            boxes_[box].folded = children.size();
            return put(box, column, take_row());
        }
        return whole_ ? place_amid_children(box, column) : place_beside_path(box, column);
    }

    double place_amid_children(std::size_t box, std::size_t column) {
        std::optional<double> first;
        double last = 0;
        for (const NodeId child : frame_.children(boxes_[box].node)) {
            last = place(child, box, column + 1);
            first = first.value_or(last);
        }
        return put(box, column, (*first + last) / 2);
    }

    /// The path is one straight line, with each step's siblings above and below it.
    double place_beside_path(std::size_t box, std::size_t column) {
        const std::span<const NodeId> children = frame_.children(boxes_[box].node);
        const auto found = std::ranges::find_if(children, [this](NodeId child) { return on_path(child); });
        const std::size_t count = std::min(children.size(), most_siblings);
        const std::size_t level =
            found != children.end() ? static_cast<std::size_t>(found - children.begin()) : (count - 1) / 2;
        const std::size_t first = std::min(level - std::min(level, count / 2), children.size() - count);
        const auto top_of = [&](std::size_t index) {
            return (static_cast<double>(index) - static_cast<double>(level)) * row_pitch;
        };
        const auto add_note = [&](std::size_t nearest, std::size_t left_out) {
            if (left_out == 0) return;
            boxes_.push_back({.node = children[nearest], .parent = box, .left_out = left_out});
            put(boxes_.size() - 1, column + 1, top_of(nearest));
        };
        add_note(first - 1, first);
        for (std::size_t i = first; i < first + count; ++i) {
            const std::size_t child = boxes_.size();
            place(children[i], box, column + 1);
            put(child, column + 1, top_of(i));
        }
        add_note(first + count, children.size() - first - count);
        return put(box, column, 0);
    }

    double take_row() { return whole_ ? static_cast<double>(rows_++) * row_pitch : 0; }

    const SearchFrame& frame_;
    bool whole_;
    /// From the focus back.
    std::vector<NodeId> path_;
    std::size_t earlier_ = 0;
    std::size_t rows_ = 0;
    std::vector<TreeBox> boxes_;
};

}  // namespace

std::vector<TreeBox> lay_out_tree(const SearchFrame& frame, NodeId focus) { return TreeArranger(frame, focus).run(); }

}  // namespace ploy::editor
