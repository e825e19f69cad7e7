#include "look/theme.hpp"

#include <QApplication>
#include <QPalette>
#include <QToolTip>
#include <algorithm>
#include <array>

#include "look/flat_style.hpp"

namespace ploy::editor {
namespace {

struct Shades {
    QRgb dark;
    QRgb light;
    [[nodiscard]] QColor in(Theme theme) const { return theme == Theme::dark ? dark : light; }
};

/// In the order of ColourId.
constexpr std::array<Shades, 19> theme_colours{{
    {0x262a32, 0xeef0f4},  // window
    {0x1d2027, 0xffffff},  // base
    {0x16181d, 0xf8f9fb},  // canvas
    {0x22252d, 0xe6e9ef},  // grid
    {0x343945, 0xffffff},  // raised
    {0x424857, 0xc5cad5},  // border
    {0xdfe3ec, 0x1e222b},  // text
    {0x969eb0, 0x626a7b},  // muted
    {0x5aa9f5, 0x1769c4},  // accent
    {0x2d4a6d, 0xcfe2fa},  // selection
    {0x5fcf8f, 0x17803f},  // good
    {0xf0b84d, 0xa86500},  // warning
    {0xf47b76, 0xc42b2b},  // error
    {0x5cc8c8, 0x0c7f86},  // fact
    {0x77aef5, 0x2a66c8},  // action
    {0xf0c060, 0xa86d00},  // goal
    {0xbf9bf2, 0x7a45c7},  // part
    {0xf29276, 0xc24f2b},  // agent
    {0x86cf7c, 0x38822f},  // scene
}};

QColor shade(ColourId colour_id, Theme theme) { return theme_colours[static_cast<std::size_t>(colour_id)].in(theme); }

}  // namespace

void apply_theme(Theme theme) {
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) QApplication::setStyle(new FlatStyle);
    QPalette palette(shade(ColourId::raised, theme), shade(ColourId::window, theme));
    const auto set = [&](ColourId colour_id, std::initializer_list<QPalette::ColorRole> roles) {
        for (const auto role : roles) palette.setColor(role, shade(colour_id, theme));
    };
    set(ColourId::base, {QPalette::Base, QPalette::AlternateBase});
    set(ColourId::raised, {QPalette::Button, QPalette::ToolTipBase});
    set(ColourId::border, {QPalette::Mid, QPalette::Dark, QPalette::Light, QPalette::Midlight});
    set(ColourId::text,
        {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText, QPalette::HighlightedText});
    set(ColourId::muted, {QPalette::PlaceholderText});
    set(ColourId::selection, {QPalette::Highlight});
    set(ColourId::accent, {QPalette::Link, QPalette::LinkVisited});
    const QColor greyed = mixed(shade(ColourId::muted, theme), shade(ColourId::window, theme), 0.15);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, greyed);
    }
    // A disabled field can hold an included item's values, which are there to be read.
    palette.setColor(QPalette::Disabled, QPalette::Text,
                     mixed(shade(ColourId::muted, theme), shade(ColourId::text, theme), 0.3));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

Theme current_theme() {
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128 ? Theme::dark : Theme::light;
}

QColor colour(ColourId colour_id, double opacity) { return faded(shade(colour_id, current_theme()), opacity); }

QColor series_colour(std::size_t index) {
    constexpr std::array<Shades, 8> series{{{0xf2705f, 0xd9452f},
                                            {0x52a8f5, 0x2079d4},
                                            {0x6fcf7f, 0x2c9645},
                                            {0xf0c04f, 0xc48a0a},
                                            {0xbb8ff5, 0x8550d4},
                                            {0x4fd1c9, 0x0f958f},
                                            {0xf58bc0, 0xcc4791},
                                            {0xb0bccf, 0x66748c}}};
    return series[index % series.size()].in(current_theme());
}

QColor mixed(const QColor& from, const QColor& to, double amount) {
    const auto blend = [share = static_cast<float>(std::clamp(amount, 0.0, 1.0))](float a, float b) {
        return a + (b - a) * share;
    };
    return QColor::fromRgbF(blend(from.redF(), to.redF()), blend(from.greenF(), to.greenF()),
                            blend(from.blueF(), to.blueF()));
}

QColor faded(QColor solid, double opacity) {
    solid.setAlphaF(static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
    return solid;
}

QFont item_font(bool included) {
    QFont font = QApplication::font();
    font.setItalic(included);
    return font;
}

QFont scaled_font(double scale, bool bold) {
    QFont font = QApplication::font();
    if (font.pointSizeF() > 0) {
        font.setPointSizeF(font.pointSizeF() * scale);
    } else {
        font.setPixelSize(qRound(font.pixelSize() * scale));
    }
    font.setBold(bold);
    return font;
}

}  // namespace ploy::editor
