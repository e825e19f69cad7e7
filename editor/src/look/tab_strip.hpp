#pragma once

class QTabBar;
class QWidget;

namespace ploy::editor {

/// Hides the tabs' icons whenever `holder` is too narrow for them, so that every title stays in sight.
void shed_icons_when_crowded(QTabBar& tabs, QWidget& holder);

}  // namespace ploy::editor
