#include "references_mentions.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <optional>

#include "ploy/model/key_table.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::model::detail {
namespace {

template <class Items>
std::optional<std::size_t> index_named(const Items& items, std::string_view name) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    if (found == items.end()) return std::nullopt;
    return static_cast<std::size_t>(found - items.begin());
}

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

class MentionFinder {
public:
    MentionFinder(Document& document, std::string_view name, const Registry* registry)
        : document_(document), name_(name), registry_(registry) {}

    std::vector<Mention> run() && {
        const auto add_fittings = [&](const std::vector<SceneEvent>& events) {
            for (const SceneEvent& event : events) fitted_.insert(fitted_.end(), event.fit.begin(), event.fit.end());
        };
        for (const Scene& scene : document_.scenes) add_fittings(scene.events);
        for (const Check& check : document_.checks) add_fittings(check.events);
        see_all_agents();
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
    };
    /// What a name written as `left_arm.x` or `self.x` belongs to.
    struct Owned {
        std::vector<std::size_t> parts;
        Site member;
    };

    static Site whole(std::string& text, Path path) { return {&text, std::move(path), {0, text.size()}}; }
    static Path part_path(std::size_t part) { return Path() / "parts" / part; }

    void note(const Site& site, std::vector<Path> meanings) {
        if (site.word() != name_ || meanings.empty()) return;
        found_.push_back({site.form, site.path, site.text, site.span, std::move(meanings)});
    }
    void define(const Site& site, const Path& definition, const Path& meaning) {
        if (site.word() == name_)
            found_.push_back({Mention::Form::definition, definition, site.text, site.span, {meaning}});
    }
    template <class Items>
    static std::vector<Path> named(const Items& items, std::string_view name, const Path& list) {
        if (const auto index = index_named(items, name)) return {list / *index};
        return {};
    }

    void see_all_agents() {
        agents_.resize(document_.agents.size());
        std::iota(agents_.begin(), agents_.end(), 0);
    }
    void see_agent(const std::optional<std::string>& name) {
        const auto index = name ? index_named(document_.agents, *name) : std::optional<std::size_t>(0);
        if (index && *index < document_.agents.size()) {
            agents_ = {*index};
        } else {
            see_all_agents();
        }
    }

    [[nodiscard]] std::vector<Path> slots_named(std::string_view name) const {
        std::vector<Path> slots;
        for (const std::size_t agent : agents_) {
            const auto slot = index_named(document_.agents[agent].slots, name);
            if (slot) slots.push_back(Path() / "agents" / agent / "slots" / *slot);
        }
        return slots;
    }
    [[nodiscard]] std::vector<std::size_t> parts_in(std::string_view slot_name) const {
        if (slot_name == "self" && part_) return {*part_};
        std::vector<std::size_t> parts;
        for (const std::size_t agent : agents_) {
            for (const Slot& slot : document_.agents[agent].slots) {
                if (slot.name != slot_name || !slot.part) continue;
                if (const auto part = index_named(document_.parts, *slot.part)) parts.push_back(*part);
            }
        }
        for (const Fitting& fit : fitted_) {
            const auto part = fit.slot == slot_name ? index_named(document_.parts, fit.part) : std::nullopt;
            if (part) parts.push_back(*part);
        }
        return parts;
    }
    /// Splits a dotted name, and notes its slot.
    std::optional<Owned> owned(const Site& site) {
        const std::size_t dot = site.word().find('.');
        if (dot == std::string_view::npos) return std::nullopt;
        const Site owner = site.at({site.span.offset, dot});
        note(owner, slots_named(owner.word()));
        return Owned{parts_in(owner.word()), site.at({site.span.offset + dot + 1, site.span.length - dot - 1})};
    }
    template <class Item>
    [[nodiscard]] std::vector<Path> members(const Owned& name, std::vector<Item> Part::* list,
                                            std::string_view list_key) const {
        std::vector<Path> meanings;
        for (const std::size_t part : name.parts) {
            const auto index = index_named(document_.parts[part].*list, name.member.word());
            if (index) meanings.push_back(part_path(part) / list_key / *index);
        }
        return meanings;
    }

    void fact_name(const Site& site) {
        const auto dotted = owned(site);
        const Site& last = dotted ? dotted->member : site;
        auto meanings =
            dotted ? members(*dotted, &Part::facts, "facts") : named(document_.facts, site.word(), Path() / "facts");
        if (meanings.empty() && !dotted) meanings = slots_named(site.word());
        if (meanings.empty()) meanings = {stat_meaning(last.word())};
        note(last, std::move(meanings));
    }
    /// The enum values or states that `value` means beside the fact named `fact`.
    [[nodiscard]] std::vector<Path> values_of(std::string_view fact, std::string_view value) const {
        std::vector<Path> meanings;
        const auto search = [&](const std::vector<Fact>& facts, std::string_view name, const Path& owner) {
            const auto index = index_named(facts, name);
            if (!index) return;
            const auto& values = facts[*index].values;
            const auto position = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
            if (position < values.size()) meanings.push_back(owner / "facts" / *index / "values" / position);
        };
        const std::size_t dot = fact.find('.');
        for (const std::size_t part : parts_in(fact.substr(0, dot))) {
            if (dot != std::string_view::npos) {
                search(document_.parts[part].facts, fact.substr(dot + 1), part_path(part));
            } else if (const auto state = index_named(document_.parts[part].states, value)) {
                meanings.push_back(part_path(part) / "states" / *state);
            }
        }
        search(document_.facts, fact, {});
        return meanings;
    }
    /// Notes the site if it is a value of `fact`, and says whether it is.
    bool value_name(std::string_view fact, const Site& site) {
        auto meanings = values_of(fact, site.word());
        const bool is_value = !meanings.empty();
        note(site, std::move(meanings));
        return is_value;
    }
    /// An action's or a goal's name. Inside a part, the part's own come first.
    template <class Item>
    void item_name(const Site& site, std::vector<Item> Part::* own, const std::vector<Item>& shared,
                   std::string_view list_key) {
        std::vector<Path> meanings;
        if (part_) meanings = members(Owned{{*part_}, site}, own, list_key);
        if (meanings.empty()) meanings = named(shared, site.word(), Path() / list_key);
        if (!meanings.empty()) {
            note(site, std::move(meanings));
        } else if (const auto dotted = owned(site)) {
            note(dotted->member, members(*dotted, own, list_key));
        }
    }
    void action_name(const Site& site) { item_name(site, &Part::actions, document_.actions, "actions"); }
    void goal_name(const Site& site) { item_name(site, &Part::goals, document_.goals, "goals"); }
    void action_or_goal_name(const Site& site) {
        const std::size_t before = found_.size();
        action_name(site);
        if (found_.size() == before) goal_name(site);
    }
    void own_item_name(const Site& site) {
        if (!part_) return;
        const Owned own{{*part_}, site};
        auto meanings = members(own, &Part::actions, "actions");
        for (Path& goal : members(own, &Part::goals, "goals")) meanings.push_back(std::move(goal));
        note(site, std::move(meanings));
    }
    /// Notes the name of a spawn, or of one of a group (`fish#3`), and looks at its agent from here on.
    void spawn_name(Site site) {
        if (!scene_) return see_all_agents();
        const std::vector<Spawn>& spawns = document_.scenes[*scene_].spawns;
        if (!index_named(spawns, site.word())) site.span.length = std::min(site.word().rfind('#'), site.span.length);
        note(site, named(spawns, site.word(), Path() / "scenes" / *scene_ / "spawns"));
        const auto index = index_named(spawns, site.word());
        see_agent(index ? spawns[*index].agent : std::string());
    }

    void tree(const syntax::Tree& nodes, const Site& site) {
        const auto is = [&](std::size_t i, syntax::Kind kind) { return i < nodes.size() && nodes[i].kind == kind; };
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!is(i, syntax::Kind::name)) continue;
            const Site left = site.at(nodes[i].span);
            const bool compared = is(i + 2, syntax::Kind::equal) || is(i + 2, syntax::Kind::not_equal);
            if (!compared || !is(i + 1, syntax::Kind::name)) {
                fact_name(left);
                continue;
            }
            const Site right = site.at(nodes[++i].span);
            const bool value_on_right = !values_of(left.word(), right.word()).empty();
            if (!value_on_right && value_name(right.word(), left)) {
                fact_name(right);
                continue;
            }
            fact_name(left);
            if (!value_name(left.word(), right)) fact_name(right);
        }
    }
    void loose_words(const Site& site) {
        std::string_view previous;
        for (const TextSpan span : words_in(*site.text)) {
            if (!value_name(previous, site.at(span))) fact_name(site.at(span));
            previous = site.at(span).word();
        }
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
        if (parsed->value.size() == 1 && value_name(fact.word(), site.at(parsed->value[0].span))) return;
        tree(parsed->value, site);
    }

    /// A slot here can be an enemy's, and a tag can be in any scene. One that is also a team's name is left alone.
    [[nodiscard]] std::vector<Path> named_by_text(std::string_view unit) const {
        std::vector<Path> meanings;
        const auto gather = [&](const std::vector<Path>& more) {
            meanings.insert(meanings.end(), more.begin(), more.end());
        };
        for (std::size_t i = 0; unit == "slot" && i < document_.agents.size(); ++i) {
            gather(named(document_.agents[i].slots, name_, Path() / "agents" / i / "slots"));
        }
        if (unit != "tag") return meanings;
        gather(named(document_.agents, name_, Path() / "agents"));
        for (std::size_t i = 0; i < document_.scenes.size(); ++i) {
            if (std::ranges::count(document_.scenes[i].spawns, name_, &Spawn::team) > 0) return {};
            gather(named(document_.scenes[i].spawns, name_, Path() / "scenes" / i / "spawns"));
        }
        return meanings;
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
        if (spec.type == text && *written == name_) note(site, named_by_text(spec.unit));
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
        if (spec != nullptr) parameters(object, spec->parameters, path);
    }

    void mention(Refers refers, const Site& site) {
        if (refers == Refers::spawn) return spawn_name(site);
        if (refers == Refers::fact) fact_ = site.word();
        if (refers == Refers::agent) see_agent(*site.text);
        if (refers == Refers::scene) scene_ = index_named(document_.scenes, site.word());
        if (site.word().find(name_) == std::string_view::npos) return;
        switch (refers) {
            case Refers::nothing:
            case Refers::spawn:
            case Refers::thing_type:
            case Refers::thing:
            case Refers::object:
            case Refers::value_list:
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
            case Refers::value: value_name(fact_, site); break;
            case Refers::action:
            case Refers::shared_action: return action_name(site);
            case Refers::goal:
            case Refers::shared_goal: return goal_name(site);
            case Refers::action_or_goal:
            case Refers::shared_action_or_goal: return action_or_goal_name(site);
            case Refers::own_action_or_goal: return own_item_name(site);
            case Refers::slot: return note(site, slots_named(site.word()));
            case Refers::part: return note(site, named(document_.parts, site.word(), Path() / "parts"));
            case Refers::agent: return note(site, named(document_.agents, site.word(), Path() / "agents"));
            case Refers::scene: return note(site, named(document_.scenes, site.word(), Path() / "scenes"));
        }
    }

    void value(const Key& key, Refers refers, Ref held, const Path& path) {
        switch (held.kind()) {
            case ValueKind::component:
                return parameters_of(key.role, held.get<Component>().kind, held.get<Component>().parameters, path);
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

    /// Sets what is in sight from inside a record.
    void enter(Ref held) {
        if (const Fact* fact = held.as<Fact>()) {
            fact_ = part_ ? "self." + fact->name : fact->name;
        } else if (const Part* part = held.as<Part>()) {
            part_ = static_cast<std::size_t>(part - document_.parts.data());
            see_all_agents();
            std::erase_if(agents_, [&](std::size_t agent) {
                return std::ranges::none_of(document_.agents[agent].slots,
                                            [&](const Slot& slot) { return slot.part == part->name; });
            });
            if (agents_.empty()) see_all_agents();
        } else if (const Agent* agent = held.as<Agent>()) {
            agents_ = {static_cast<std::size_t>(agent - document_.agents.data())};
        } else if (const Scene* scene = held.as<Scene>()) {
            scene_ = static_cast<std::size_t>(scene - document_.scenes.data());
        } else if (held.as<Spawn>() != nullptr) {
            see_agent(std::nullopt);
        } else if (held.as<Check>() != nullptr) {
            see_agent(std::nullopt);
            scene_.reset();
        }
    }

    /// A key that names an agent, a spawn or a scene sets what is in sight for the keys after it.
    void record(Ref held, const Path& path) {
        enter(held);
        for (const Key& key : held.table().keys) {
            if (held[key].is_given()) value(key, key.refers, held[key], path / key.name);
        }
        if (held.as<Part>() != nullptr) part_.reset();
    }

    Document& document_;
    std::string name_;
    const Registry* registry_;
    // What is in sight at the place being read.
    /// The part that `self` means.
    std::optional<std::size_t> part_;
    /// The agents whose slots can be named.
    std::vector<std::size_t> agents_;
    std::optional<std::size_t> scene_;
    /// The fact whose value comes next.
    std::string fact_;
    /// The parts that scenes put into slots as they run.
    std::vector<Fitting> fitted_;
    std::vector<Mention> found_;
};

}  // namespace

Path stat_meaning(std::string_view name) { return Path() / "stats" / name; }

std::vector<Mention> find_mentions(Document& document, std::string_view name, const Registry* registry) {
    return MentionFinder(document, name, registry).run();
}

}  // namespace ploy::model::detail
