#include "graph/card.hpp"

#include <QFontMetricsF>
#include <QStringList>
#include <algorithm>
#include <cmath>

#include "document/strings.hpp"
#include "look/theme.hpp"

namespace ploy::editor {

QPointF Card::row_point(std::size_t index) const {
    return {box.left(), box.top() + (has_rows ? rows_top + row * (static_cast<double>(index) + 0.5) : header / 2)};
}

QPointF Card::need_point(std::size_t port) const {
    const auto shown = static_cast<std::size_t>(std::ranges::find(needs, port) - needs.begin());
    return row_point(shown < needs.size() ? shown : shown + gives.size());
}

QPointF Card::give_point(std::size_t port) const {
    const auto shown = static_cast<std::size_t>(std::ranges::find(gives, port) - gives.begin());
    return row_point(needs.size() + shown) + QPointF(box.width(), 0);
}

Card make_card(const Graph& graph, std::size_t node, CardDetail detail, const LinkedPorts& linked) {
    const GraphNode& shown = graph.nodes()[node];
    Card card{.node = node,
              .box = {0, 0, Card::usual_width, Card::header},
              .has_rows = detail != CardDetail::names,
              .rows_top = Card::header + (shown.part.isEmpty() ? 2 : Card::row)};
    if (!card.has_rows) return card;
    const std::size_t ports = shown.needs.size() + shown.gives.size();
    const auto choose_rows = [&](bool all) {
        card.needs.clear();
        card.gives.clear();
        for (std::size_t port = 0; port < shown.needs.size(); ++port) {
            if (all || linked.needs.contains({node, port}) || shown.needs[port].source == ConditionSource::missing)
                card.needs.push_back(port);
        }
        for (std::size_t port = 0; port < shown.gives.size(); ++port) {
            if (all || linked.gives.contains({node, port})) card.gives.push_back(port);
        }
        return card.needs.size() + card.gives.size();
    };
    std::size_t rows = choose_rows(detail == CardDetail::full) + 1;
    // The row that counts the others is there only where it saves room.
    if (rows >= ports) rows = std::max<std::size_t>(choose_rows(true), 1);
    card.box.setHeight(card.rows_top + Card::row * static_cast<double>(rows) + 3);
    return card;
}

double natural_width(const GraphNode& node, const Card& card) {
    const QFontMetricsF plain(card_font(12));
    const QFontMetricsF small(card_font(11));
    const QFontMetricsF bold(card_font(12, true));
    const double step = card.in_plan ? bold.horizontalAdvance(step_label(card)) + 13 : 0;
    const double part = node.part.isEmpty() ? 0 : small.horizontalAdvance(node.part) + 8;
    if (!card.has_rows) return std::ceil(std::min(plain.horizontalAdvance(node.title) + part + step + 40, 230.0));

    double width =
        std::max(bold.horizontalAdvance(node.title) + small.horizontalAdvance(node.figure) + step + 18, part + 8);
    for (const std::size_t port : card.needs) width = std::max(width, plain.horizontalAdvance(node.needs[port].text));
    for (const std::size_t port : card.gives) width = std::max(width, plain.horizontalAdvance(node.gives[port].text));
    const QString folded = folded_label(node.needs.size() - card.needs.size(), "condition") + ' ' +
                           folded_label(node.gives.size() - card.gives.size(), "effect");
    return std::ceil(std::clamp(std::max(width, small.horizontalAdvance(folded)) + 26, 136.0, 230.0));
}

QFont card_font(int pixels, bool bold) {
    QFont font = scaled_font(1, bold);
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QString step_label(const Card& card) {
    const auto& steps = card.steps;
    if (steps.empty()) return card.in_plan ? "goal" : "";
    QStringList numbers;
    for (std::size_t first = 0; first < steps.size();) {
        if (numbers.join(',').size() > 4) return numbers.join(',') + ",…";
        std::size_t last = first;
        while (last + 1 < steps.size() && steps[last + 1] == steps[last] + 1) ++last;
        if (last < first + 2) last = first;
        numbers.append(QString::number(steps[first]) + (last > first ? "–" + QString::number(steps[last]) : ""));
        first = last + 1;
    }
    return numbers.join(',');
}

QString folded_label(std::size_t count, const char* noun) {
    return count == 0 ? QString() : '+' + counted(count, noun);
}

}  // namespace ploy::editor
