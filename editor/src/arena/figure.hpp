#pragma once

#include <QColor>
#include <QPointF>
#include <span>
#include <vector>

#include "ploy/model/document.hpp"

class QPainter;

/// A robot seen from above, drawn from its parts. It faces +x, its left is +y, and its radius is 1.
namespace ploy::editor {

enum class LimbRole { legs, hull, head, arm, module };
enum class LimbLook { plain, wheels, walker, laser, cannon, flamer, saw, hammer };

/// How one slot is drawn.
struct Limb {
    LimbRole role = LimbRole::module;
    LimbLook look = LimbLook::plain;
    QPointF anchor;
    /// Zero for an empty slot.
    std::size_t states = 0;
};

/// The condition of one slot's part.
struct LimbState {
    std::size_t state = 0;
    double health = 1;
    /// It is running an action.
    bool active = false;
};

struct Pose {
    QColor team;
    /// By slot. Those past the end are whole.
    std::span<const LimbState> limbs;
    double seconds = 0;
    /// Radii travelled, which turns wheels and treads.
    double travelled = 0;
    bool destroyed = false;
};

/// One for each slot. A file says nothing of looks, so they come from kinds, names and what the parts do.
[[nodiscard]] std::vector<Limb> figure_of(const model::Document& document, const model::Agent& agent);
[[nodiscard]] bool is_broken(const Limb& limb, const LimbState& state);
void paint_figure(QPainter& painter, std::span<const Limb> figure, const Pose& pose);

}  // namespace ploy::editor
