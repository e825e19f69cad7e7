#include "panels/use_list.hpp"

#include "document/strings.hpp"

namespace ploy::editor {
namespace {

constexpr const char* uses_hint =
    "Select an item, or put the cursor in an enum's value or a stat. Edit › Find Uses then lists every place that "
    "names it.";

bool holds_stats(const Path& holder) { return last_key(holder) == "stats"; }

}  // namespace

UseList::UseList(Session& session) : RowList({"Where", "Use"}), session_(session) {
    setAccessibleName("Uses");
    stretch_column(1);
    set_hint(uses_hint);
    connect(&session.document(), &EditorDocument::replaced, this, [this] { holder_ = {}; });
    connect(&session.document(), &EditorDocument::behaviour_changed, this, &UseList::search);
}

void UseList::show_uses_of(const Path& definition) {
    const Value& defined = session_.document().at(definition);
    holder_ = definition.parent();
    name_ = holds_stats(holder_) ? last_key(definition) : std::string(defined.text(defined["name"].text()));
    search();
}

/// A stat has one in every agent and state that gives it.
std::vector<Path> UseList::definitions() const {
    const EditorDocument& document = session_.document();
    std::vector<Path> found;
    if (holds_stats(holder_)) {
        for (const Path& item : items_in(document.root())) {
            if (!document.at(item / "stats" / name_).is_null()) found.push_back(item / "stats" / name_);
        }
        return found;
    }
    const auto names = names_in(document.at(holder_));
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name_) - names.begin());
    if (index < names.size()) found.push_back(holder_ / index);
    return found;
}

void UseList::search() {
    const EditorDocument& document = session_.document();
    const std::vector<Path> defined = definitions();
    set_hint(defined.empty() ? uses_hint : "Nothing names “" + qt(name_) + "”.");
    headerItem()->setText(1, defined.empty() ? "Use" : "Use of " + qt(name_).simplified());
    const auto add = [this](const Path& place, const QStringList& cells) {
        add_row(icon_of(kind_at(place)), cells, [this, place] { session_.reveal(place); });
    };
    refill([&] {
        if (defined.empty()) return;
        for (const model::Use& use : model::find_uses(document.model(), defined.front(), &session_.registry()))
            add(use.path, describe_use(document.root(), use));
        if (!holds_stats(holder_)) return;
        for (const Path& given : defined)
            add(given, {describe_place(document.root(), given), "gives " + brief_number(document.at(given).number())});
    });
}

QStringList describe_use(const Value& root, const model::Use& use) {
    return {describe_place(root, use.path), use.span ? qt(value_at(root, use.path).text()) : qt(last_key(use.path))};
}

}  // namespace ploy::editor
