#include "references_mentions.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "ploy/core/text.hpp"
#include "ploy/model/detail/choices.hpp"
#include "ploy/model/detail/memory_kinds.hpp"
#include "ploy/model/families.hpp"
#include "ploy/model/key_table.hpp"
#include "ploy/model/syntax.hpp"
#include "references_sight.hpp"

namespace ploy::model::detail {
namespace {

/// The runs of text that could be names, for an expression that does not parse.
std::vector<TextSpan> words_in(std::string_view text) {
    std::vector<TextSpan> words;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte < 0x80 && std::isalnum(byte) == 0 && byte != '_' && byte != '.') continue;
        if (words.empty() || words.back().offset + words.back().length != at) words.push_back({at, 0});
        ++words.back().length;
    }
    return words;
}

bool is_called(std::string_view text, TextSpan word) {
    const std::size_t next = text.find_first_not_of(' ', word.offset + word.length);
    return next != std::string_view::npos && text[next] == '(';
}

class MentionFinder {
public:
    MentionFinder(Document& document, std::string_view name, const Registry* registry)
        : document_(document), name_(name), registry_(registry), sight_(document) {
        for (const ValueList& list : document.lists)
            is_list_value_ = is_list_value_ || std::ranges::count(list.values, name) > 0;
    }

    std::vector<Mention> run() && {
        record(ref_to(document_), {});
        return std::move(found_);
    }

private:
    /// A piece of one of the document's strings.
    struct Site {
        std::string* text;
        Path path;
        TextSpan span;
        Mention::Form form = Mention::Form::in_text;

        [[nodiscard]] std::string_view word() const { return std::string_view(*text).substr(span.offset, span.length); }
        [[nodiscard]] Site at(TextSpan other) const { return {text, path, other, form}; }
        /// A piece of this piece.
        [[nodiscard]] Site part(std::size_t from, std::size_t length = std::string::npos) const {
            return at({span.offset + from, std::min(length, span.length - from)});
        }
    };

    static Site whole(std::string& text, Path path) { return {&text, std::move(path), {0, text.size()}}; }

    void note(const Site& site, std::vector<Path> meanings) {
        if (site.word() != name_ || meanings.empty()) return;
        // A name that is compared with an `if` is seen once for each branch.
        for (auto seen = found_.rbegin(); is_spread_ && seen != found_.rend(); ++seen) {
            if (seen->text != nullptr && seen->text != site.text) break;
            if (seen->text == site.text && seen->span == site.span) return append(seen->meanings, meanings);
        }
        found_.push_back({site.form, site.path, site.text, site.span, std::move(meanings)});
    }
    void define(const Site& site, const Path& definition, const Path& meaning) {
        if (site.word() == name_)
            found_.push_back({Mention::Form::definition, definition, site.text, site.span, {meaning}});
    }
    /// For definitions that are matched by name, though no text names them both.
    void tie(std::vector<Path> some, const std::vector<Path>& others) {
        if (some.empty() || others.empty() || some == others) return;
        append(some, others);
        found_.push_back({.form = Mention::Form::tie, .meanings = std::move(some)});
    }
    template <class Items>
    void note_among(const Site& site, const Items& items, std::string_view key) {
        note(site, paths_named(items, site.word(), Path() / key));
    }

    void fact_name(const Site& site) {
        const auto [family, index] = split_subscript(site.word());
        if (index.empty() && site.word() == sight_.each) return note_among(site, document_.lists, "lists");
        const OwnedName name = sight_.split_fact(family);
        const Site last = site.part(name.member, family.size() - name.member);
        note(site.part(0, name.head), name.head_meanings);
        std::vector<Path> meanings;
        for (const Owner& owner : name.owners)
            append(meanings, paths_named(*owner.facts, last.word(), owner.path / "facts"));
        if (meanings.empty() && name.member == 0) meanings = sight_.slots_named(family);
        if (meanings.empty()) meanings = {stat_meaning(last.word())};
        note(last, std::move(meanings));
        if (index.empty()) return;
        const Site inner = site.part(family.size() + 1, index.size());
        std::vector<Path> values = index == sight_.each ? std::vector<Path>() : sight_.indices_of(family, index);
        if (!values.empty()) return note(inner, std::move(values));
        fact_name(inner);
        tie(sight_.indices_of(family, name_), sight_.values_of(index, name_));
    }
    /// Notes the site if it is a value of `fact`, and says whether it is.
    bool value_name(std::string_view fact, const Site& site) {
        auto meanings = site.word() == sight_.each ? std::vector<Path>() : sight_.values_of(fact, site.word());
        const bool is_value = !meanings.empty();
        note(site, std::move(meanings));
        return is_value;
    }
    /// A name that is compared with `fact`, or given to it.
    void name_beside(std::string_view fact, const Site& site) {
        if (value_name(fact, site)) return;
        fact_name(site);
        if (is_list_value_) tie(sight_.values_of(fact, name_), sight_.values_of(site.word(), name_));
    }

    /// An action, a goal or a member of a family of those.
    struct ItemMeanings {
        std::vector<Path> items;
        /// The length of the name without its index, and the lists of the families that it can mean.
        std::size_t length = 0;
        std::vector<std::optional<std::string>> lists;
    };
    template <class Item>
    static void look_for(std::string_view name, const std::vector<Item>& items, const Path& list, ItemMeanings& found) {
        for (const std::string_view spelt : {name, split_member(name).family}) {
            const auto index = index_named(items, spelt);
            if (!index || (spelt != name && !items[*index].each)) continue;
            found.items.push_back(list / *index);
            found.length = spelt.size();
            found.lists.push_back(items[*index].each);
            return;
        }
    }
    /// Notes the site if it names one of the owners' items, and says whether it does.
    bool item_among(const Site& site, const std::vector<Owner>& owners, bool actions, bool goals) {
        ItemMeanings found;
        for (const Owner& owner : owners) {
            if (actions) look_for(site.word(), *owner.actions, owner.path / "actions", found);
            if (goals) look_for(site.word(), *owner.goals, owner.path / "goals", found);
        }
        if (found.items.empty()) return false;
        note(site.part(0, found.length), found.items);
        if (found.length == site.span.length) return true;
        const Site index = site.part(found.length + 1, site.span.length - found.length - 2);
        std::vector<Path> values;
        for (const std::optional<std::string>& list : found.lists) append(values, sight_.list_value(list, name_));
        if (index.word() == sight_.each) {
            note_among(index, document_.lists, "lists");
            tie(std::move(values), sight_.list_value(sight_.each, name_));
        } else {
            note(index, std::move(values));
        }
        return true;
    }
    /// Inside a part or a thing type, its own come first. Of an action and a goal of one name, the action is meant.
    void item_name(const Site& site, bool actions, bool goals) {
        const auto among = [&](const Site& name, const std::vector<Owner>& owners) {
            return item_among(name, owners, actions, false) || item_among(name, owners, false, goals);
        };
        if (among(site, sight_.own()) || among(site, {sight_.file()})) return;
        // What can be either is switched or weighted for a whole type.
        const OwnedName name = sight_.split(site.word(), actions && goals);
        if (name.member == 0) return;
        note(site.part(0, name.head), name.head_meanings);
        among(site.part(name.member), name.owners);
    }
    /// Notes the name of a spawn, or of one of a group (`fish#3`), and looks at its agent from here on.
    void spawn_name(Site site) {
        if (!sight_.scene) return sight_.see_all_agents();
        const std::size_t scene = *sight_.scene;
        const std::vector<Spawn>& spawns = document_.scenes[scene].spawns;
        if (!index_named(spawns, site.word())) site.span.length = std::min(site.word().rfind('#'), site.span.length);
        note(site, paths_named(spawns, site.word(), Path() / "scenes" / scene / "spawns"));
        const auto index = index_named(spawns, site.word());
        sight_.see_agent(index ? spawns[*index].agent : std::string());
    }
    /// Notes the name of a thing, whose facts are those that its event sets.
    void thing_name(const Site& site) {
        sight_.is_in_thing = true;
        const auto thing = sight_.thing_named(site.word());
        if (!thing) return;
        note(site.part(0, thing->head), thing->head_meanings);
        for (const ThingType& type : document_.thing_types) {
            if (!thing->owners.empty() && thing->owners.front().facts == &type.facts) sight_.type = type.name;
        }
    }
    void counted_type(const Site& site) {
        sight_.counted.emplace_back(site.word());
        const std::size_t before = found_.size();
        note_among(site, document_.thing_types, "thing_types");
        if (found_.size() > before) found_.back().needs_identifier = true;
    }

    void comparison(const Site& left, const Site& right) {
        if (sight_.values_of(left.word(), right.word()).empty() && value_name(right.word(), left))
            return fact_name(right);
        fact_name(left);
        name_beside(left.word(), right);
    }
    /// For an effect, `given` is the fact that takes the value.
    void tree(const syntax::Tree& nodes, const Site& site, std::string_view given = {}) {
        const auto is = [&](std::size_t i, syntax::Kind kind) { return i < nodes.size() && nodes[i].kind == kind; };
        const syntax::SpreadComparisons spread(nodes);
        const std::vector<std::size_t> values = given.empty() ? std::vector<std::size_t>() : syntax::outcomes(nodes);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (is(i, syntax::Kind::curve)) note_among(site.at(syntax::callee(nodes[i])), document_.curves, "curves");
            if (is(i, syntax::Kind::thing_type)) counted_type(site.at(nodes[i].span));
            if (is(i, syntax::Kind::count)) sight_.counted.pop_back();
            if (!is(i, syntax::Kind::name) || spread.has_moved(i)) continue;
            const Site left = site.at(nodes[i].span);
            const bool compared = is(i + 2, syntax::Kind::equal) || is(i + 2, syntax::Kind::not_equal);
            if (const auto sides = spread.at(i)) {
                is_spread_ = true;
                comparison(site.at((*sides)[0].span), site.at((*sides)[1].span));
                is_spread_ = false;
            } else if (std::ranges::binary_search(values, i)) {
                name_beside(given, left);
            } else if (compared && is(i + 1, syntax::Kind::name)) {
                comparison(left, site.at(nodes[++i].span));
            } else {
                fact_name(left);
            }
        }
    }
    void loose_words(const Site& site) {
        std::string_view previous;
        for (const TextSpan span : words_in(*site.text)) {
            const Site word = site.at(span);
            if (previous == "count") {
                counted_type(word);
            } else if (is_called(*site.text, span)) {
                note_among(word, document_.curves, "curves");
            } else if (std::vector<Path> values = sight_.indices_of(previous, word.word()); !values.empty()) {
                note(word, std::move(values));
            } else if (!value_name(previous, word)) {
                fact_name(word);
            }
            previous = word.word();
        }
        sight_.counted.clear();
    }
    void expression(const Site& site) {
        const auto parsed = syntax::parse_expression(site.word());
        parsed ? tree(*parsed, site) : loose_words(site);
    }
    void effect(const Site& site) {
        const auto parsed = syntax::parse_effect(site.word());
        if (!parsed) return loose_words(site);
        const Site fact = site.at(parsed->fact);
        fact_name(fact);
        tree(parsed->value, site, fact.word());
    }

    /// A slot here can be an enemy's, and a tag can be in any scene. One that is also a team's name is left alone,
    /// unless it is that of a thing type.
    [[nodiscard]] std::vector<Path> named_by_text(std::string_view unit) const {
        std::vector<Path> meanings;
        for (std::size_t i = 0; unit == "slot" && i < document_.agents.size(); ++i)
            append(meanings, paths_named(document_.agents[i].slots, name_, Path() / "agents" / i / "slots"));
        if (unit != "tag") return meanings;
        meanings = types_named();
        append(meanings, paths_named(document_.agents, name_, Path() / "agents"));
        for (std::size_t i = 0; i < document_.scenes.size(); ++i) {
            if (std::ranges::count(document_.scenes[i].spawns, name_, &Spawn::team) > 0) return types_named();
            append(meanings, paths_named(document_.scenes[i].spawns, name_, Path() / "scenes" / i / "spawns"));
        }
        return meanings;
    }
    [[nodiscard]] std::vector<Path> types_named() const {
        return paths_named(document_.thing_types, name_, Path() / "thing_types");
    }
    void text_parameter(const Site& site, std::string_view unit) {
        if (site.word() == sight_.each) {
            note_among(site, document_.lists, "lists");
            if (unit == "tag") tie(types_named(), sight_.list_value(sight_.each, name_));
        } else if (site.word() == name_) {
            note(site, named_by_text(unit));
        }
    }
    void parameter(Value& value, const ParameterSpec& spec, const Path& path) {
        using enum ParameterType;
        if (spec.type == record) parameters(value, spec.fields, path);
        if (spec.type == component) parameters_of(spec.role, value[kind_key(spec.role)].text(), value, path);
        auto* written = std::get_if<std::string>(&value.data());
        if (written == nullptr) return;
        const Site site = whole(*written, path);
        if (spec.type == quantity || spec.type == condition) mention(Refers::expression, site);
        if (spec.type == action) mention(Refers::action, site);
        if (spec.type == text || spec.type == choice) text_parameter(site, spec.type == text ? spec.unit : "");
    }
    void parameters(Value& object, const std::vector<ParameterSpec>& specs, const Path& path) {
        auto* members = std::get_if<Value::Object>(&object.data());
        if (members == nullptr) return;
        for (Member& member : *members) {
            const auto index = index_named(specs, member.key);
            if (!index) continue;
            const ParameterSpec& spec = specs[*index];
            if (auto* items = spec.list ? std::get_if<Value::List>(&member.value.data()) : nullptr) {
                for (std::size_t i = 0; i < items->size(); ++i) parameter((*items)[i], spec, path / member.key / i);
            } else {
                parameter(member.value, spec, path / member.key);
            }
        }
    }
    void parameters_of(Role role, std::string_view kind, Value& object, const Path& path) {
        const ComponentSpec* spec = registry_ != nullptr ? registry_->find(role, kind) : nullptr;
        const auto perceives = [](const Agent& agent) { return agent.perception.has_value(); };
        if (spec == nullptr && find_memory_kind(role, kind) && std::ranges::any_of(document_.agents, perceives))
            spec = find_memory_kind(role, kind);
        if (spec != nullptr) return parameters(object, spec->parameters, path);
        // Plans choose among things by this tag, with a registry or without.
        if (role == Role::target && kind == "nearest")
            parameters(object, {{.name = "tag", .type = ParameterType::text, .unit = "tag"}}, path);
    }

    /// For keys whose text changes what is in sight.
    void look_at(Refers refers, const Site& site) {
        if (refers == Refers::spawn) spawn_name(site);
        if (refers == Refers::thing) thing_name(site);
        if (refers == Refers::fact) fact_ = site.word();
        if (refers == Refers::agent) sight_.see_agent(*site.text);
        if (refers == Refers::scene) sight_.scene = index_named(document_.scenes, site.word());
    }

    void mention(Refers refers, const Site& site) {
        look_at(refers, site);
        // A list's values are also matched with those of enums by text that does not hold them.
        if (!is_list_value_ && site.word().find(name_) == std::string_view::npos) return;
        switch (refers) {
            case Refers::nothing:
            case Refers::spawn:
            case Refers::thing:
            case Refers::part_kind: break;
            case Refers::definition: {
                // An enum's value is its own definition. Any other name stands for the object that holds it.
                const Path defined = site.path.pointer().ends_with("/name") ? site.path.parent() : site.path;
                return define(site, defined, defined);
            }
            case Refers::stat: return define(site, site.path, stat_meaning(name_));
            case Refers::expression:
            case Refers::condition: return expression(site);
            case Refers::effect: return effect(site);
            case Refers::fact: return fact_name(site);
            case Refers::value: return note(site, sight_.values_of(fact_, site.word()));
            case Refers::action:
            case Refers::shared_action: return item_name(site, true, false);
            case Refers::goal:
            case Refers::shared_goal: return item_name(site, false, true);
            case Refers::action_or_goal:
            case Refers::shared_action_or_goal: return item_name(site, true, true);
            case Refers::own_action_or_goal: item_among(site, sight_.own(), true, true); break;
            case Refers::slot: return note(site, sight_.slots_named(site.word()));
            case Refers::object: return note(site, sight_.objects_named(site.word()));
            case Refers::part: return note_among(site, document_.parts, "parts");
            case Refers::agent: return note_among(site, document_.agents, "agents");
            case Refers::scene: return note_among(site, document_.scenes, "scenes");
            case Refers::thing_type: return note_among(site, document_.thing_types, "thing_types");
            case Refers::value_list: return note_among(site, document_.lists, "lists");
        }
    }

    void component_at(Component& component, Role role, const Path& path) {
        auto* members = std::get_if<Value::Object>(&component.parameters.data());
        for (std::size_t i = 0; role == Role::object && members && i < members->size(); ++i) {
            auto* text = std::get_if<std::string>(&(*members)[i].value.data());
            if (text && (*members)[i].key == "name") define(whole(*text, path / "name"), path, path);
        }
        parameters_of(role, component.kind, component.parameters, path);
    }

    void value(const Key& key, Refers refers, Ref held, const Path& path) {
        switch (held.kind()) {
            case ValueKind::component: return component_at(held.get<Component>(), key.role, path);
            case ValueKind::record: return record(held, path);
            case ValueKind::optional: return value(key, refers, held.item(0), path);
            case ValueKind::list:
                for (std::size_t i = 0; i < held.size(); ++i) value(key, refers, held.item(i), path / i);
                break;
            case ValueKind::map:
                for (std::size_t i = 0; i < held.size(); ++i) {
                    std::string& name = held.name(i);
                    mention(refers, {&name, path / name, {0, name.size()}, Mention::Form::in_key});
                    value(key, key.values, held.item(i), path / name);
                }
                break;
            default:
                if (std::string* text = held.text()) mention(refers, whole(*text, path));
        }
    }

    /// An agent that is a thing keeps its facts equal to those of the same name that the thing has.
    void tie_mirrored_facts(const Agent& agent) {
        if (!agent.thing_type) return;
        for (const Owner& type : sight_.type_named(*agent.thing_type)) {
            tie(paths_named(*type.facts, name_, type.path / "facts"),
                paths_named(document_.facts, name_, Path() / "facts"));
            for (const Fact& fact : *type.facts) {
                const Fact* own = text::item_named(document_.facts, fact.name);
                if (!own) continue;
                tie(sight_.values_in(type, fact.name, name_), sight_.values_in(sight_.file(), fact.name, name_));
                tie(sight_.list_value(fact.each, name_), sight_.list_value(own->each, name_));
            }
        }
    }

    /// Sets what is in sight from inside a record.
    void enter(Ref held) {
        if (const Fact* fact = held.as<Fact>()) {
            fact_ = sight_.part || sight_.type ? "self." + fact->name : fact->name;
            sight_.each = fact->each;
        } else if (const Action* action = held.as<Action>()) {
            sight_.each = action->each;
        } else if (const Goal* goal = held.as<Goal>()) {
            sight_.each = goal->each;
        } else if (const Part* part = held.as<Part>()) {
            sight_.part = static_cast<std::size_t>(part - document_.parts.data());
            sight_.see_wearers_of(*part);
        } else if (const ThingType* type = held.as<ThingType>()) {
            sight_.type = type->name;
            sight_.see_all_agents();
        } else if (const Agent* agent = held.as<Agent>()) {
            sight_.agents = {static_cast<std::size_t>(agent - document_.agents.data())};
            tie_mirrored_facts(*agent);
        } else if (const Scene* scene = held.as<Scene>()) {
            sight_.scene = static_cast<std::size_t>(scene - document_.scenes.data());
        } else if (const SceneThing* thing = held.as<SceneThing>()) {
            sight_.type = thing->type;
            sight_.is_in_thing = true;
        } else if (held.as<Spawn>() != nullptr) {
            sight_.see_agent(std::nullopt);
        } else if (held.as<Check>() != nullptr) {
            sight_.see_agent(std::nullopt);
            sight_.scene.reset();
        }
    }

    void leave(Ref held) {
        sight_.each.reset();
        if (held.as<Part>() != nullptr) sight_.part.reset();
        if (held.as<ThingType>() != nullptr || std::exchange(sight_.is_in_thing, false)) sight_.type.reset();
    }

    /// A key that names an agent, a spawn, a thing or a scene sets what is in sight for the keys after it.
    void record(Ref held, const Path& path) {
        enter(held);
        for (const Key& key : held.table().keys) {
            if (held[key].is_given()) value(key, key.refers, held[key], path / key.name);
        }
        leave(held);
    }

    Document& document_;
    std::string name_;
    const Registry* registry_;
    bool is_list_value_ = false;
    bool is_spread_ = false;
    Sight sight_;
    /// The fact whose value comes next.
    std::string fact_;
    std::vector<Mention> found_;
};

}  // namespace

Path stat_meaning(std::string_view name) { return Path() / "stats" / name; }

std::vector<Mention> find_mentions(Document& document, std::string_view name, const Registry* registry) {
    return MentionFinder(document, name, registry).run();
}

}  // namespace ploy::model::detail
