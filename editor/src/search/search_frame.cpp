#include "search/search_frame.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace ploy::editor {
namespace {

/// For one copy of a search's nodes. Going back and forth keeps a few.
constexpr std::size_t most_search_bytes = std::size_t{48} << 20U;
constexpr std::size_t bytes_beside_state = 80;
constexpr std::size_t most_listed_open = 200;

}  // namespace

SearchProgress::SearchProgress(const Domain& domain, const Query& query)
    : most_nodes_(most_search_bytes / (bytes_beside_state + domain.initial_state().words().size_bytes())) {
    search_.start(domain, query);
}

void SearchProgress::take_turn() {
    const NodeId node = search_.expand_one();
    ++turns_;
    if (!node.valid()) return;
    latest_ = node;
    taken_.resize(search_.node_count());
    taken_[node.index()] = static_cast<std::uint32_t>(turns_);
}

bool SearchProgress::is_goal(NodeId node) const {
    return node == latest_ && search_.finished() && search_.plan().status == PlanStatus::found;
}

SearchFrame::SearchFrame(Domain domain, SearchProgress progress)
    : domain_(std::move(domain)), progress_(std::move(progress)) {
    list_children();
    list_open();
}

std::span<const NodeId> SearchFrame::children(NodeId node) const {
    const std::size_t first = first_child_[node.index()];
    return std::span(children_).subspan(first, first_child_[node.index() + 1] - first);
}

void SearchFrame::list_children() {
    first_child_.assign(size() + 1, 0);
    for (std::size_t i = 1; i < size(); ++i) ++first_child_[(*this)[NodeId(i)].parent.index()];
    // Each count becomes the end of its range, and filling from the back brings it down to the start.
    std::partial_sum(first_child_.begin(), first_child_.end(), first_child_.begin());
    children_.resize(first_child_.back());
    for (std::size_t i = size(); i-- > 1;) children_[--first_child_[(*this)[NodeId(i)].parent.index()]] = NodeId(i);
}

void SearchFrame::list_open() {
    // By f, then by h, then newest first, as the search breaks ties.
    std::vector<std::tuple<double, double, std::ptrdiff_t>> open;
    for (std::size_t i = 0; i < size(); ++i) {
        const SearchNode node = (*this)[NodeId(i)];
        if (node.open && !progress_.is_goal(NodeId(i)))
            open.emplace_back(node.cost + node.estimate, node.estimate, -static_cast<std::ptrdiff_t>(i));
    }
    open_count_ = open.size();
    const auto last = open.begin() + static_cast<std::ptrdiff_t>(std::min(open.size(), most_listed_open));
    std::partial_sort(open.begin(), last, open.end());
    for (auto entry = open.begin(); entry != last; ++entry)
        best_open_.emplace_back(static_cast<std::size_t>(-std::get<2>(*entry)));
}

}  // namespace ploy::editor
