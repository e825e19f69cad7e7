#include "graph/card_positions.hpp"

#include <algorithm>

#include "document/operations.hpp"

namespace ploy::editor {
namespace {

const char* level_key(CardDetail detail) {
    return detail == CardDetail::full ? "full" : detail == CardDetail::linked ? "linked" : "names";
}

/// A card that has been placed only in full has a bare `[x, y]`.
Value by_level(const Value& entry) {
    return entry.is_list() ? Value::Object{{level_key(CardDetail::full), entry}} : entry;
}

}  // namespace

Path positions_path() { return Path() / "editor" / "graph"; }

CardPositions read_positions(const Value& root, const Graph& graph) {
    CardPositions positions;
    if (value_at(root, positions_path()).is_null()) return positions;
    for (const GraphNode& node : graph.nodes()) {
        const Value levels = by_level(value_at(root, layout_path(root, node.path)));
        for (const CardDetail detail : {CardDetail::full, CardDetail::linked, CardDetail::names}) {
            const auto& numbers = levels[level_key(detail)].items();
            const auto number = [&](std::size_t i) {
                return i < numbers.size() ? std::clamp(numbers[i].number(), -1e6, 1e6) : 0;
            };
            if (numbers.size() >= 2)
                positions[detail].emplace(node.path, CardPosition{{number(0), number(1)}, number(2)});
        }
    }
    return positions;
}

void write_position(Edit& edit, const Path& place, CardDetail detail, const QRectF& box) {
    Value::List numbers{qRound(box.left()), qRound(box.top())};
    if (detail != CardDetail::full) numbers.emplace_back(qRound(box.width()));
    Value levels = by_level(edit.at(place));
    levels.set(level_key(detail), numbers);
    const bool only_full = detail == CardDetail::full && levels.members().size() == 1;
    edit.set(place, only_full ? Value(std::move(numbers)) : std::move(levels));
}

}  // namespace ploy::editor
