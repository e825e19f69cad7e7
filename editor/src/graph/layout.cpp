#include "graph/layout.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <deque>
#include <set>
#include <span>

namespace ploy::editor {
namespace {

constexpr double column_gap = 44;
/// Wide enough for a few edges to pass between two cards.
constexpr double card_gap = 16;
constexpr QMarginsF diagram_margin(22, 14, 22, 26);
/// More cards than this cannot be read at once, however small they are made.
constexpr std::size_t most_fitted = 150;
/// Up to this many edges, all are drawn.
constexpr std::size_t few_edges = 40;
/// Up to this many nodes, there is room for a column for every step of the longest chain.
constexpr std::size_t few_nodes = 10;
constexpr std::size_t most_edges = 3000;

/// Wraps a long row of columns onto several rows.
void wrap_columns(std::vector<Card>& cards, double width) {
    std::map<double, std::vector<Card*>> columns;
    double widest = 0;
    for (Card& card : cards) {
        columns[card.box.left()].push_back(&card);
        widest = std::max(widest, card.box.width());
    }
    QPointF corner;
    double bottom = 0;
    for (auto& [left, column] : columns) {
        if (corner.x() > 0 && corner.x() + widest > width) corner = {0, bottom + 2 * card_gap};
        double y = corner.y();
        std::ranges::sort(column, {}, [](const Card* card) { return card->box.top(); });
        for (Card* card : column) {
            card->box = {corner.x(), y, widest, card->box.height()};
            y = card->box.bottom() + card_gap;
            bottom = std::max(bottom, card->box.bottom());
        }
        corner.rx() += widest + column_gap;
    }
}

class Arranger {
public:
    explicit Arranger(Diagram& diagram) : diagram_(diagram), graph_(diagram.graph), columns_(graph_.nodes().size()) {}

    void run(const std::vector<Path>& plan, const CardPositions& positions) {
        trace_plan(plan);
        choose_columns();
        choose_edges();
        const auto count = static_cast<std::size_t>(std::ranges::count_if(columns_, &std::optional<int>::has_value));
        const bool by_hand = diagram_.allows_placing() && (!positions.empty() || count <= legible_cards);
        if (diagram_.focus.detail || by_hand || count > most_fitted) {
            // The fullest level that the author has arranged.
            const CardDetail usual = by_hand && !positions.empty() ? positions.begin()->first : CardDetail::full;
            arrange(diagram_.focus.detail.value_or(usual), std::nullopt);
        } else {
            arrange_to_fit();
        }
        if (diagram_.allows_placing() && positions.contains(diagram_.detail))
            apply_positions(positions.at(diagram_.detail));
    }

private:
    void arrange(CardDetail detail, std::optional<double> tallest) {
        diagram_.detail = detail;
        make_cards();
        place_columns(tallest);
    }

    /// Gives up detail, and then splits columns, until all can be read at once.
    void arrange_to_fit() {
        const QSizeF room = diagram_.focus.room / readable_zoom;
        const double tallest = std::max(room.height() - diagram_margin.top() - diagram_margin.bottom(), 200.0);
        for (const auto& [detail, height] :
             {std::pair{CardDetail::full, HUGE_VAL}, {CardDetail::linked, tallest}, {CardDetail::names, tallest}}) {
            arrange(detail, height);
            if (diagram_.focus.kind == GraphFocus::Kind::plan && diagram_.area().width() > room.width())
                wrap_columns(diagram_.cards, room.width() - diagram_margin.left() - diagram_margin.right());
            const QRectF area = diagram_.area();
            if (area.width() <= room.width() && area.height() <= room.height()) return;
        }
    }

    [[nodiscard]] double gap() const { return diagram_.detail == CardDetail::names ? 10 : card_gap; }

    /// Each condition of the plan is served by the last step before it that can.
    void trace_plan(const std::vector<Path>& plan) {
        std::map<std::size_t, std::size_t> last_step;
        std::set<GraphEdge> edges;
        for (const Path& item : plan) {
            const auto node = graph_.find(item);
            if (!node) continue;
            std::map<std::size_t, GraphEdge> best;
            for (const GraphEdge& edge : graph_.edges_into(*node)) {
                if (!last_step.contains(edge.give.node)) continue;
                GraphEdge& known = best.try_emplace(edge.need.port, edge).first->second;
                if (last_step[edge.give.node] > last_step[known.give.node]) known = edge;
            }
            for (const auto& entry : best) edges.insert(entry.second);
            last_step[*node] = plan_.size();
            plan_.push_back(*node);
        }
        diagram_.plan_edges.assign(edges.begin(), edges.end());
    }

    /// Gives each node that serves those in the queue the next column to the left.
    void spread(std::deque<std::size_t> queue, int farthest) {
        for (; !queue.empty(); queue.pop_front()) {
            const int next = *columns_[queue.front()] + 1;
            if (next > farthest) continue;
            for (const GraphEdge& edge : graph_.edges_into(queue.front())) {
                if (columns_[edge.give.node]) continue;
                columns_[edge.give.node] = next;
                queue.push_back(edge.give.node);
            }
        }
    }

    /// Puts each step to the left of those whose conditions it meets. One that meets none goes to the left of the next
    /// step.
    void line_up_plan() {
        int next = 0;
        for (const std::size_t node : std::vector(plan_.rbegin(), plan_.rend())) {
            int column = 0;
            for (const GraphEdge& edge : diagram_.plan_edges) {
                if (edge.give.node == node) column = std::max(column, columns_[edge.need.node].value_or(0) + 1);
            }
            if (column == 0 && !graph_.nodes()[node].is_goal) column = next + 1;
            if (!columns_[node]) columns_[node] = column;
            next = *columns_[node];
        }
    }

    void choose_columns() {
        const GraphFocus& focus = diagram_.focus;
        if (focus.kind == GraphFocus::Kind::plan) {
            line_up_plan();
        } else if (const auto centre = focus.kind == GraphFocus::Kind::item ? graph_.find(focus.item) : std::nullopt) {
            columns_[*centre] = 0;
            for (const GraphEdge& edge : graph_.edges_out_of(*centre)) columns_[edge.need.node] = -1;
            spread({*centre}, focus.reach);
        } else {
            diagram_.focus.kind = GraphFocus::Kind::everything;
            spread_from_goals();
            if (columns_.size() <= few_nodes) deepen();
        }
    }

    void spread_from_goals() {
        std::deque<std::size_t> goals;
        for (std::size_t node = 0; node < columns_.size() && graph_.nodes()[node].is_goal; ++node) {
            columns_[node] = 0;
            goals.push_back(node);
        }
        spread(goals, INT_MAX);
        int beyond = 1;
        for (const auto& column : columns_) beyond = std::max(beyond, column.value_or(0));
        // What serves no goal goes in the last column, with whatever serves it behind.
        for (const bool only_ends : {true, false}) {
            for (std::size_t node = 0; node < columns_.size(); ++node) {
                if (columns_[node] || (only_ends && !graph_.edges_out_of(node).empty())) continue;
                columns_[node] = beyond;
                spread({node}, INT_MAX);
            }
        }
    }

    /// Lists each node after all that serve it, but for those that would close a loop.
    void list_providers_first(std::size_t node, std::set<std::size_t>& seen, std::vector<std::size_t>& order) const {
        if (!seen.insert(node).second) return;
        for (const GraphEdge& edge : graph_.edges_into(node)) list_providers_first(edge.give.node, seen, order);
        order.push_back(node);
    }

    /// Puts each node left of all that it serves, so that only loops have edges that run backwards.
    void deepen() {
        std::set<std::size_t> seen;
        std::vector<std::size_t> order;
        for (std::size_t node = 0; node < columns_.size(); ++node) list_providers_first(node, seen, order);
        for (; !order.empty(); order.pop_back()) {
            seen.erase(order.back());
            for (const GraphEdge& edge : graph_.edges_into(order.back())) {
                auto& column = columns_[edge.give.node];
                if (seen.contains(edge.give.node)) column = std::max(*column, *columns_[order.back()] + 1);
            }
        }
    }

    void choose_edges() {
        if (diagram_.focus.kind == GraphFocus::Kind::plan) {
            diagram_.edges = diagram_.plan_edges;
            return;
        }
        std::vector<GraphEdge> others;
        for (std::size_t node = 0; node < columns_.size(); ++node) {
            if (!columns_[node]) continue;
            for (const GraphEdge& edge : graph_.edges_into(node)) {
                if (!columns_[edge.give.node]) continue;
                auto& list = *columns_[edge.give.node] == *columns_[node] + 1 ? diagram_.edges : others;
                if (list.size() < most_edges) list.push_back(edge);
            }
        }
        if (diagram_.focus.kind == GraphFocus::Kind::everything && diagram_.edges.size() + others.size() <= few_edges) {
            diagram_.edges.insert(diagram_.edges.end(), others.begin(), others.end());
        }
    }

    void make_cards() {
        LinkedPorts linked;
        for (const auto* edges : {&diagram_.edges, &diagram_.plan_edges}) {
            for (const GraphEdge& edge : *edges) {
                if (!columns_[edge.give.node] || !columns_[edge.need.node]) continue;
                linked.needs.insert(edge.need);
                linked.gives.insert(edge.give);
            }
        }
        diagram_.cards.clear();
        diagram_.card_index.resize(columns_.size());
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            if (!columns_[index]) continue;
            const bool is_centre =
                diagram_.focus.kind == GraphFocus::Kind::item && graph_.nodes()[index].path == diagram_.focus.item;
            diagram_.card_index[index] = diagram_.cards.size();
            diagram_.cards.push_back(make_card(graph_, index, is_centre ? CardDetail::full : diagram_.detail, linked));
        }
        for (std::size_t step = 0; step < plan_.size(); ++step) {
            if (!diagram_.card_index[plan_[step]]) continue;
            Card& card = card_at(plan_[step]);
            card.in_plan = true;
            if (!graph_.nodes()[card.node].is_goal) card.steps.push_back(step + 1);
        }
    }

    Card& card_at(std::size_t node) { return diagram_.cards[*diagram_.card_index[node]]; }

    /// Stacks cards in order, each as near as it can be to the height that it wants.
    void stack(std::span<const std::pair<double, Card*>> wanted, double x) const {
        struct Run {
            std::size_t count;
            double height;
            double top_sum;
            [[nodiscard]] double top() const { return top_sum / static_cast<double>(count); }
        };
        std::vector<Run> runs;
        for (const auto& [middle, card] : wanted) {
            Run run{1, card->box.height() + gap(), middle - card->box.height() / 2};
            for (; !runs.empty() && runs.back().top() + runs.back().height > run.top(); runs.pop_back()) {
                const Run& above = runs.back();
                run = {above.count + run.count, above.height + run.height,
                       above.top_sum + run.top_sum - above.height * static_cast<double>(run.count)};
            }
            runs.push_back(run);
        }
        auto next = wanted.begin();
        for (const Run& run : runs) {
            double y = std::round(run.top());
            for (std::size_t i = 0; i < run.count; ++i, ++next) {
                next->second->box.moveTo(x, y);
                y += next->second->box.height() + gap();
            }
        }
    }

    /// Gives the cards of a column one width, and returns it.
    [[nodiscard]] double even_out(std::span<const std::pair<double, Card*>> column) const {
        if (diagram_.cards.size() > most_fitted) return Card::usual_width;
        double width = 0;
        for (const auto& [middle, card] : column)
            width = std::max(width, natural_width(graph_.nodes()[card->node], *card));
        for (const auto& [middle, card] : column) card->box.setWidth(width);
        return width;
    }

    /// A column is split where it would pass `limit`, or else make the whole far taller than wide.
    void place_columns(std::optional<double> limit) {
        std::map<int, std::vector<std::pair<double, Card*>>> columns;
        std::multimap<std::size_t, GraphEdge> leaving;
        double total = 0;
        for (const GraphEdge& edge : diagram_.edges) leaving.emplace(edge.give.node, edge);
        for (Card& card : diagram_.cards) {
            columns[*columns_[card.node]].emplace_back(0, &card);
            total += card.box.height() + gap();
        }
        const double tallest = limit.value_or(std::max(900.0, std::sqrt(total * (Card::usual_width + column_gap))));
        double x = 0;
        for (auto& [number, column] : columns) {
            double height = 0;
            for (auto& [middle, card] : column) {
                double count = 0;
                for (auto [edge, end] = leaving.equal_range(card->node); edge != end; ++edge) {
                    const PortId need = edge->second.need;
                    if (number > 0 && *columns_[need.node] < number)
                        middle += (card_at(need.node).need_point(need.port).y() - middle) / ++count;
                }
                height += card->box.height() + gap();
            }
            std::ranges::stable_sort(column, {}, &std::pair<double, Card*>::first);
            const auto pieces = std::clamp<std::size_t>(static_cast<std::size_t>(std::ceil((height - gap()) / tallest)),
                                                        1, column.size());
            for (std::size_t piece = 0; piece < pieces; ++piece) {
                std::vector<std::pair<double, Card*>> share;
                for (std::size_t i = piece; i < column.size(); i += pieces) share.push_back(column[i]);
                x -= even_out(share);
                stack(share, x);
                x -= column_gap;
            }
        }
    }

    void apply_positions(const std::map<Path, CardPosition>& placed) {
        std::vector<Card*> loose;
        std::multimap<double, QRectF> taken;
        for (Card& card : diagram_.cards) {
            const auto position = placed.find(graph_.nodes()[card.node].path);
            if (position == placed.end()) {
                loose.push_back(&card);
            } else {
                card.box.moveTo(position->second.corner);
                if (position->second.width > 0)
                    card.box.setWidth(std::max(position->second.width, natural_width(graph_.nodes()[card.node], card)));
                taken.emplace(card.box.top(), card.box);
            }
        }
        std::ranges::stable_sort(loose, {}, [](const Card* card) { return card->box.top(); });
        for (Card* card : loose) {
            for (const auto& entry : taken) {
                if (entry.second.intersects(card->box)) card->box.moveTop(entry.second.bottom() + card_gap);
            }
            taken.emplace(card->box.top(), card->box);
        }
    }

    Diagram& diagram_;
    const Graph& graph_;
    /// By node: 0 for the goals or the focus, and higher to the left. Nothing for a node that is not shown.
    std::vector<std::optional<int>> columns_;
    std::vector<std::size_t> plan_;
};

}  // namespace

QRectF Diagram::area() const {
    QRectF all;
    for (const Card& card : cards) all |= card.box;
    return all + diagram_margin;
}

Diagram lay_out(Graph graph, const GraphFocus& focus, const std::vector<Path>& plan, const CardPositions& positions) {
    Diagram diagram{std::move(graph), focus};
    Arranger(diagram).run(plan, positions);
    return diagram;
}

}  // namespace ploy::editor
