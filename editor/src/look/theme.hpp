#pragma once

#include <QColor>
#include <QFont>

namespace ploy::editor {

enum class Theme { dark, light };

/// Colours by what they are for.
enum class ColourId {
    window,
    /// Behind lists and fields.
    base,
    canvas,
    grid,
    /// Buttons, and cards on a canvas.
    raised,
    border,
    text,
    muted,
    accent,
    selection,
    good,
    warning,
    error,
    fact,
    action,
    goal,
    part,
    agent,
    scene,
};

/// Sets the application's style and palette.
void apply_theme(Theme theme);
[[nodiscard]] Theme current_theme();
[[nodiscard]] QColor colour(ColourId colour_id, double opacity = 1);
/// One of a few colours that are easy to tell apart.
[[nodiscard]] QColor series_colour(std::size_t index);
/// `from` at 0, `to` at 1.
[[nodiscard]] QColor mixed(const QColor& from, const QColor& to, double amount);
[[nodiscard]] QColor faded(QColor solid, double opacity);
/// The application's font at another size or weight.
[[nodiscard]] QFont scaled_font(double scale, bool bold = false);

/// Items from an included file are in italics.
[[nodiscard]] QFont item_font(bool included);

}  // namespace ploy::editor
