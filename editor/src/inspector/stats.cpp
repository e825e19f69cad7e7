#include "inspector/stats.hpp"

#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "document/strings.hpp"
#include "ploy/body/physique.hpp"

namespace ploy::editor {

QStringList stat_names(const model::Document& document) {
    QStringList names = name_list(body::stat_specs());
    names += NamesInScope(document, {}).stats();
    names.removeDuplicates();
    return names;
}

Result<> rename_stat(Session& session, std::span<const Path> holders, const std::string& from, const std::string& to) {
    if (from == to) return {};
    EditorDocument& document = session.document();
    Path definition;
    for (const Path& holder : holders) {
        if (!document.at(holder / to).is_null()) return Error('`' + to + "` is already here");
        if (!document.at(holder / from).is_null()) definition = holder / from;
    }
    if (!stat_names(document.model()).contains(qt(to)))
        return rename_item(document, definition, to, session.registry());
    document.edit("Change stat", [&](Edit& edit) {
        for (const Path& holder : holders) change_key(edit, holder, from, to);
    });
    return {};
}

bool is_only_source(const Value& root, const Path& place, const std::string& stat) {
    return std::ranges::all_of(items_in(root), [&](const Path& item) {
        return place.contains(item / "stats") || value_at(root, item / "stats" / stat).is_null();
    });
}

void change_key(Edit& edit, const Path& object, const std::string& from, const std::string& to) {
    Value::Object members = edit.at(object).members();
    for (Member& member : members) {
        if (member.key == from) member.key = to;
    }
    if (!members.empty()) edit.set(object, std::move(members));
}

}  // namespace ploy::editor
