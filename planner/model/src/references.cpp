#include "ploy/model/references.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "ploy/core/text.hpp"
#include "ploy/model/key_table.hpp"
#include "ploy/model/syntax.hpp"
#include "references_mentions.hpp"

namespace ploy::model {
namespace {

using detail::Mention;

/// The key of the list or object that holds a definition, such as `facts`.
std::string holder_key(const Path& definition) {
    const auto segments = definition.segments();
    return segments.size() < 2 ? std::string() : segments[segments.size() - 2];
}

/// The name that the rest of a definition's path leads to from a record, or null.
const std::string* name_in(ConstRef record, std::span<const std::string> segments) {
    const Key* key = record.table().find(segments.empty() ? "name" : std::string_view(segments[0]));
    if (key == nullptr) return nullptr;
    const ConstRef member = record[*key];
    if (segments.empty()) return key->refers == Refers::definition ? &member.get<std::string>() : nullptr;
    if (segments.size() < 2) return nullptr;
    for (std::size_t i = 0; key->refers == Refers::stat && i < member.size(); ++i) {
        if (member.name(i) == segments[1]) return &member.name(i);
    }
    const auto index = member.kind() == ValueKind::list ? text::parse_number(segments[1]) : std::nullopt;
    if (!index || *index < 0 || *index >= static_cast<double>(member.size())) return nullptr;
    const ConstRef item = member.item(static_cast<std::size_t>(*index));
    if (item.kind() == ValueKind::record) return name_in(item, segments.subspan(2));
    if (item.kind() == ValueKind::component && key->role == Role::object)
        return std::get_if<std::string>(&item.get<Component>().parameters["name"].data());
    return key->refers == Refers::definition ? &item.get<std::string>() : nullptr;
}

Path meaning_of(const Path& definition, std::string_view name) {
    return holder_key(definition) == "stats" ? detail::stat_meaning(name) : definition;
}

bool means_any(const Mention& mention, const std::set<Path>& definitions) {
    return std::ranges::any_of(mention.meanings, [&](const Path& one) { return definitions.contains(one); });
}

/// The definition, and all that are tied to it through uses that they share.
std::set<Path> tied_definitions(const Path& meaning, const std::vector<Mention>& mentions) {
    std::set<Path> tied{meaning};
    for (std::size_t known = 0; known != tied.size();) {
        known = tied.size();
        for (const Mention& mention : mentions) {
            if (means_any(mention, tied)) tied.insert(mention.meanings.begin(), mention.meanings.end());
        }
    }
    return tied;
}

/// Whether two definitions could not be told apart if they had one name.
bool would_clash(const Path& renamed, const Path& other) {
    if (renamed.parent() == other.parent()) return true;
    const std::set<std::string> holders{holder_key(renamed), holder_key(other)};
    const auto is_read_bare = [](const Path& path) {
        const std::string holder = holder_key(path);
        return holder == "slots" || holder == "stats" || holder == "lists" || path.parent() == Path() / "facts";
    };
    if (holders == std::set<std::string>{"slots"}) return false;
    if (holders == std::set<std::string>{"facts", "stats"}) return true;
    if (holders == std::set<std::string>{"slots", "thing_types"} || holders == std::set<std::string>{"slots", "things"})
        return true;
    if (holders == std::set<std::string>{"spawns", "things"})
        return renamed.parent().parent() == other.parent().parent();
    if (holders == std::set<std::string>{"lists", "values"}) return renamed.contains(other) || other.contains(renamed);
    if (is_read_bare(renamed) && is_read_bare(other)) return true;
    // A state's `enables` lists a part's actions and goals together.
    const Path owner = renamed.parent().parent();
    return holders == std::set<std::string>{"actions", "goals"} && owner != Path() && owner == other.parent().parent();
}

bool needs_identifier(const Mention& mention) {
    constexpr std::array in_expressions{"facts", "values", "slots", "states", "stats", "lists", "curves"};
    return mention.needs_identifier || (mention.form == Mention::Form::definition &&
                                        std::ranges::count(in_expressions, holder_key(mention.path)) > 0);
}

Result<> check_spelling(const std::vector<Mention>& mentions, std::string_view name) {
    if (name.empty()) return Error("a name cannot be empty");
    if (std::ranges::none_of(mentions, needs_identifier)) return {};
    if (syntax::is_reserved(name)) {
        return Error(text::quote(name) + " is a word of the expression language; choose another name");
    }
    const auto is_curve = [](const Mention& mention) { return mention.path.parent() == Path() / "curves"; };
    if (std::ranges::count(syntax::function_names(), name) > 0 && std::ranges::any_of(mentions, is_curve))
        return Error(text::quote(name) + " is a function of the expression language; choose another name");
    if (!syntax::is_identifier(name)) {
        return Error(text::quote(name) +
                     " cannot stand in an expression; use letters, digits and `_`, with no digit first");
    }
    return {};
}

}  // namespace

std::vector<Use> find_uses(const Document& document, const Path& definition, const Registry* registry) {
    const std::string* name = name_in(ref_to(document), definition.segments());
    if (name == nullptr) return {};
    const std::set<Path> meaning{meaning_of(definition, *name)};
    Document copy = document;
    std::vector<Use> uses;
    for (const Mention& mention : detail::find_mentions(copy, *name, registry)) {
        if (mention.form == Mention::Form::definition || mention.form == Mention::Form::tie ||
            !means_any(mention, meaning))
            continue;
        const Use use{mention.path,
                      mention.form == Mention::Form::in_text ? std::optional(mention.span) : std::nullopt};
        // Calls that nest are found from the inside out.
        auto place = uses.end();
        while (place != uses.begin() && place[-1].path == use.path && place[-1].span > use.span) --place;
        uses.insert(place, use);
    }
    return uses;
}

Result<Document> rename(Document document, const Path& definition, std::string_view name, const Registry* registry) {
    const std::string* old_name = name_in(ref_to(std::as_const(document)), definition.segments());
    if (old_name == nullptr) return Error("nothing at " + text::quote(definition.pointer()) + " has a name");
    if (*old_name == name) return document;

    auto mentions = detail::find_mentions(document, *old_name, registry);
    const auto tied = tied_definitions(meaning_of(definition, *old_name), mentions);
    std::erase_if(mentions, [&](const Mention& mention) {
        return mention.form == Mention::Form::tie || !means_any(mention, tied);
    });
    if (const auto spelt = check_spelling(mentions, name); !spelt) return spelt.error();

    for (const Mention& other : detail::find_mentions(document, name, registry)) {
        const auto clashes = [&](const Mention& mention) {
            return mention.form == Mention::Form::definition && would_clash(mention.path, other.path);
        };
        if (other.form == Mention::Form::definition && std::ranges::any_of(mentions, clashes)) {
            return Error(text::quote(name) + " is taken; choose another name");
        }
    }

    // From the right, so that each replacement leaves the spans before it true.
    std::ranges::stable_sort(mentions, std::greater(), [](const Mention& mention) { return mention.span.offset; });
    const std::string replacement(name);
    for (const Mention& mention : mentions)
        mention.text->replace(mention.span.offset, mention.span.length, replacement);
    return document;
}

}  // namespace ploy::model
