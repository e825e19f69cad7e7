#pragma once

class QTabBar;
class QWidget;

namespace ploy::editor {

/// Hides the tabs' icons whenever `holder` is too narrow for them, so that every title stays in sight.
void hide_icons_when_crowded(QTabBar& tabs, QWidget& holder);
/// Decides that again, for when a tab has come or gone.
void fit_icons(QTabBar& tabs, const QWidget& holder);

}  // namespace ploy::editor
