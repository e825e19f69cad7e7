#include "look/flat_style.hpp"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>
#include <algorithm>

#include "look/icons.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

void draw_box(QPainter& painter, const QRectF& area, const QColor& fill, const QColor& edge, double radius = 3) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

bool in_state(const QStyleOption& option, QStyle::State flags) { return option.state.testAnyFlags(flags); }

QColor edge_colour(const QStyleOption& option) {
    return colour(in_state(option, QStyle::State_HasFocus) ? ColourId::accent : ColourId::border);
}

QColor button_colour(const QStyleOption& option) {
    if (!in_state(option, QStyle::State_Enabled)) return colour(ColourId::window);
    if (in_state(option, QStyle::State_On | QStyle::State_Sunken)) return colour(ColourId::selection);
    return mixed(colour(ColourId::raised), colour(ColourId::text),
                 in_state(option, QStyle::State_MouseOver) ? 0.08 : 0);
}

void draw_tick_box(QPainter& painter, const QStyleOption& option) {
    const bool on = in_state(option, QStyle::State_On);
    const QColor edge = colour(in_state(option, QStyle::State_HasFocus) ? ColourId::text : ColourId::muted);
    draw_box(painter, option.rect, colour(on ? ColourId::accent : ColourId::base),
             on && !in_state(option, QStyle::State_HasFocus) ? colour(ColourId::accent) : edge);
    if (on) paint_icon(painter, Icon::tick, option.rect.adjusted(1, 1, -1, -1), colour(ColourId::base));
}

}  // namespace

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    switch (element) {
        case PE_PanelButtonCommand: {
            const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
            const bool is_default = button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton);
            return draw_box(*painter, option->rect, is_default ? colour(ColourId::selection) : button_colour(*option),
                            edge_colour(*option));
        }
        case PE_PanelButtonTool: {
            const bool lit = in_state(*option, State_On | State_Sunken);
            return draw_box(*painter, option->rect, lit ? colour(ColourId::selection) : colour(ColourId::text, 0.09),
                            Qt::transparent);
        }
        case PE_PanelLineEdit: {
            const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            if (frame == nullptr || frame->lineWidth == 0) break;
            return draw_box(*painter, option->rect, colour(ColourId::base), edge_colour(*option));
        }
        case PE_Frame: return draw_box(*painter, option->rect, Qt::transparent, edge_colour(*option), 2);
        case PE_PanelMenu: return draw_box(*painter, option->rect, colour(ColourId::base), colour(ColourId::border), 0);
        case PE_FrameFocusRect:
            if (!in_state(*option, State_KeyboardFocusChange)) return;
            return draw_box(*painter, option->rect, Qt::transparent, colour(ColourId::accent, 0.8), 2);
        case PE_IndicatorCheckBox:
        case PE_IndicatorItemViewItemCheck: return draw_tick_box(*painter, *option);
        case PE_IndicatorToolBarSeparator: {
            const QRect area = option->rect;
            return painter->fillRect(area.center().x(), area.top() + 4, 1, area.height() - 8, colour(ColourId::border));
        }
        case PE_IndicatorDockWidgetResizeHandle:
        case PE_FrameTabWidget:
        case PE_FrameTabBarBase:
        case PE_FrameStatusBarItem: return;
        default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QRect area = option->rect;
    switch (element) {
        case CE_TabBarTabShape:
            if (in_state(*option, State_MouseOver)) painter->fillRect(area, colour(ColourId::text, 0.06));
            if (in_state(*option, State_Selected)) {
                painter->fillRect(area, colour(ColourId::base));
                painter->fillRect(area.left(), area.top(), area.width(), 2, colour(ColourId::accent));
            }
            return;
        case CE_HeaderSection:
        case CE_HeaderEmptyArea:
            painter->fillRect(area, colour(ColourId::base));
            return painter->fillRect(area.left(), area.bottom(), area.width(), 1, colour(ColourId::border, 0.7));
        case CE_HeaderLabel:
            if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option)) {
                QStyleOptionHeader quiet = *header;
                quiet.palette.setColor(QPalette::ButtonText, colour(ColourId::muted));
                return QProxyStyle::drawControl(element, &quiet, painter, widget);
            }
            return;
        case CE_ToolButtonLabel:
            if (const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option)) {
                QStyleOptionToolButton padded = *button;
                if (button->toolButtonStyle == Qt::ToolButtonTextBesideIcon) padded.rect.adjust(3, 0, 0, 0);
                QProxyStyle::drawControl(element, &padded, painter, widget);
            }
            return;
        case CE_MenuBarEmptyArea:
        case CE_Splitter:
        case CE_ToolBar: return;
        case CE_MenuBarItem:
            if (in_state(*option, State_Selected)) painter->fillRect(area, colour(ColourId::selection));
            return QCommonStyle::drawControl(element, option, painter, widget);  // NOLINT(*-parent-virtual-call)
        default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.base());
        const QRect handle = subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2);
        return draw_box(*painter, handle, colour(ColourId::muted, in_state(*option, State_MouseOver) ? 0.8 : 0.45),
                        Qt::transparent);
    }
    if (control == CC_ComboBox) {
        draw_box(*painter, option->rect, button_colour(*option), edge_colour(*option));
        const QRect arrow(option->rect.right() - 15, option->rect.center().y() - 5, 12, 12);
        return paint_icon(*painter, Icon::open, arrow, colour(ColourId::muted));
    }
    if (control == CC_Slider) {
        const QPointF knob = QRectF(subControlRect(control, option, SC_SliderHandle, widget)).center();
        const QRectF groove(option->rect.left() + 2, knob.y() - 2, option->rect.width() - 4, 4);
        draw_box(*painter, groove, colour(ColourId::border), Qt::transparent, 2);
        draw_box(*painter, {groove.topLeft(), QPointF(knob.x(), groove.bottom())}, colour(ColourId::accent),
                 Qt::transparent);
        const ColourId rim = in_state(*option, State_HasFocus) ? ColourId::text : ColourId::accent;
        return draw_box(*painter, {knob.x() - 6, knob.y() - 6, 12, 12}, colour(ColourId::accent), colour(rim), 6);
    }
    QProxyStyle::drawComplexControl(control, option, painter, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize base = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int line = option->fontMetrics.height();
    switch (type) {
        case CT_ItemViewItem: return QSize(base.width() + 8, std::max(base.height(), line + 8));
        case CT_LineEdit:
        case CT_ComboBox: return {base.width(), line + 10};
        case CT_PushButton: return {base.width() + 8, std::max(base.height(), line + 11)};
        case CT_TabBarTab: return {base.width(), line + 14};
        default: return base;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
        case PM_ScrollBarExtent: return 11;
        case PM_ToolBarIconSize:
        case PM_TabBarIconSize: return 16;
        case PM_MessageBoxIconSize: return 36;
        case PM_DockWidgetSeparatorExtent:
        case PM_SplitterWidth: return 5;
        default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

void FlatStyle::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    if (widget->inherits("QComboBox")) widget->installEventFilter(this);
}

/// Lets the wheel scroll the form that a drop-down list is in. Qt's list would otherwise consume the event.
bool FlatStyle::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Wheel) event->ignore();
    return event->type() == QEvent::Wheel;
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    switch (hint) {
        case SH_ComboBox_Popup:
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_EtchDisabledText:
        case SH_ItemView_ActivateItemOnSingleClick: return 0;
        case SH_UnderlineShortcut:
            return (widget != nullptr && widget->hasFocus() && widget->inherits("QMenuBar")) ||
                           (widget != nullptr && widget->inherits("QMenu"))
                       ? 1
                       : 0;
        case SH_Table_GridLineColor:
            return static_cast<int>(mixed(colour(ColourId::base), colour(ColourId::border), 0.6).rgba());
        default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const {
    switch (which) {
        case SP_LineEditClearButton:
        case SP_TitleBarCloseButton: return icon(Icon::close);
        case SP_MessageBoxQuestion:
        case SP_MessageBoxWarning: return icon(Icon::warning);
        case SP_MessageBoxCritical: return icon(Icon::error);
        case SP_MessageBoxInformation: return icon(Icon::help);
        case SP_ToolBarHorizontalExtensionButton: return icon(Icon::more);
        default: return QProxyStyle::standardIcon(which, option, widget);
    }
}

}  // namespace ploy::editor
