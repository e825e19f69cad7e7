#include "graph/pins.hpp"

#include <algorithm>

#include "document/operations.hpp"

namespace ploy::editor {
namespace {

const char* level_key(Detail detail) {
    return detail == Detail::full ? "full" : detail == Detail::linked ? "linked" : "names";
}

/// A card that has been placed only in full has a bare `[x, y]`.
Value by_level(const Value& entry) { return entry.is_list() ? Value::Object{{level_key(Detail::full), entry}} : entry; }

}  // namespace

Path pins_path() { return Path() / "editor" / "graph"; }

Pins read_pins(const Value& root, const Graph& graph) {
    Pins pins;
    if (value_at(root, pins_path()).is_null()) return pins;
    for (const Node& node : graph.nodes()) {
        const Value levels = by_level(value_at(root, layout_path(root, node.path)));
        for (const Detail detail : {Detail::full, Detail::linked, Detail::names}) {
            const auto& numbers = levels[level_key(detail)].items();
            const auto number = [&](std::size_t i) {
                return i < numbers.size() ? std::clamp(numbers[i].number(), -1e6, 1e6) : 0;
            };
            if (numbers.size() >= 2) pins[detail].emplace(node.path, Pin{{number(0), number(1)}, number(2)});
        }
    }
    return pins;
}

void write_pin(Edit& edit, const Path& place, Detail detail, const QRectF& box) {
    Value::List numbers{qRound(box.left()), qRound(box.top())};
    if (detail != Detail::full) numbers.emplace_back(qRound(box.width()));
    Value levels = by_level(edit.at(place));
    levels.set(level_key(detail), numbers);
    const bool only_full = detail == Detail::full && levels.members().size() == 1;
    edit.set(place, only_full ? Value(std::move(numbers)) : std::move(levels));
}

}  // namespace ploy::editor
