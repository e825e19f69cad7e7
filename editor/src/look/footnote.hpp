#pragma once

#include "look/theme.hpp"

class QPainter;
class QRect;

namespace ploy::editor {

/// One quiet line in the bottom left corner of a canvas, saying what can be done there now.
void paint_footnote(QPainter& painter, const QRect& canvas, const QString& note, ColourId colour_id = ColourId::muted);

}  // namespace ploy::editor
