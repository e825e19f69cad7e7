#include <algorithm>
#include <limits>
#include <map>

#include "compile/build.hpp"
#include "domain/program.hpp"
#include "ploy/core/basics.hpp"

namespace ploy::detail {
namespace {

using model::FactType;

constexpr double unbounded = std::numeric_limits<double>::infinity();

std::string kind_phrase(FactKind kind) {
    if (kind == FactKind::slot) return "a slot";
    return kind == FactKind::stat ? "a stat" : "a fact";
}

Interval finite_range(const FactInfo& fact) {
    const double limit = fact.type == FactType::real ? std::numeric_limits<double>::max() : limits::largest_int;
    const double low = fact.min >= -limit ? std::min(fact.min, limit) : -limit;
    return {low, fact.max <= limit ? std::max(fact.max, low) : limit};
}

class FactTable {
public:
    FactTable(const Source& source, const Build& build, DomainData& domain)
        : source_(source), build_(build), domain_(domain) {}

    void declare() {
        const std::size_t count = build_.facts.size() + build_.parts.size() + source_.vocabulary->stats.size();
        domain_.facts.reserve(count);
        domain_.fact_ids.reserve(count);
        auto fact = build_.facts.begin();
        const auto add_facts_of = [&](Self owner) {
            for (; fact != build_.facts.end() && fact->owner.has_owner_of(owner); ++fact) add_fact(*fact);
        };
        add_facts_of({});
        for (std::size_t i = 0; i < build_.parts.size(); ++i) {
            add_slot(SlotId(i));
            add_facts_of({SlotId(i)});
        }
        add_stats();
        add_thing_types();
        add_counts();
        const std::vector<BitField> performed = make_hidden_fields();
        domain_.agent_words = packer_.words();
        for (std::size_t i = 0; i < domain_.thing_types.size(); ++i) {
            ThingTypeInfo& type = domain_.thing_types[i];
            packer_.align();
            type.first_word = packer_.words();
            add_facts_of({.type = ThingTypeId(i)});
            type.words = packer_.words() - type.first_word;
        }
        add_performed_facts(performed);
        domain_.initial.assign(std::vector<Word>(packer_.words()));
        for (const auto& [id, value] : initial_)
            domain_.fields[id.index()].write(domain_.initial.words().data(), value);
    }

private:
    FactId add(FactInfo&& fact) {
        const FactId id(domain_.facts.size());
        const Interval range = finite_range(fact);
        BitField field;
        if (fact.writable() || fact.kind == FactKind::count) {
            field = fact.type == FactType::real ? packer_.real() : packer_.whole(range.low, range.high);
            fact.value =
                finish({.code = {{.kind = syntax::Kind::name, .fact = id, .field = field}}, .text = fact.name});
        }
        if (const auto [known, is_new] = domain_.fact_ids.try_emplace(fact.name, id); !is_new) {
            const FactInfo& first = domain_.facts[known->second.index()];
            // Two of one kind are reported with their list.
            if (kind_phrase(first.kind) != kind_phrase(fact.kind)) {
                source_.reporter.error(first.path / "name",
                                       "this is also the name of " + kind_phrase(fact.kind) + "; rename one of them");
            }
        }
        if (const auto* list = look_up(source_.vocabulary->lists, fact.name)) {
            const auto index = static_cast<std::size_t>(list->written - source_.vocabulary->behaviour->lists.data());
            source_.reporter.error(Path() / "lists" / index / "name",
                                   "this is also the name of " + kind_phrase(fact.kind) + "; rename one of them");
        }
        if (fact.thing_type.valid()) domain_.thing_types[fact.thing_type.index()].facts.push_back(id);
        domain_.fields.push_back(field);
        domain_.ranges.push_back(range);
        domain_.facts.push_back(std::move(fact));
        return id;
    }

    /// A thing's fact that follows an agent's sense is not for effects to write, any more than that agent's own is.
    [[nodiscard]] model::FactSource usual_source(const Owned<model::Fact>& owned) const {
        if (owned.item->sense) return model::FactSource::sense;
        if (!owned.owner.type.valid() || owned.item->formula) return model::FactSource::agent;
        const model::Document& document = source_.document;
        const std::string& type = domain_.thing_types[owned.owner.type.index()].name;
        if (std::ranges::none_of(document.agents, [&](const model::Agent& agent) { return agent.thing_type == type; }))
            return model::FactSource::agent;
        const model::Fact* own = text::item_named(document.facts, owned.item->name);
        const bool is_sensed =
            own && own->type == owned.item->type && (own->sense || own->source == model::FactSource::sense);
        return is_sensed ? model::FactSource::game : model::FactSource::agent;
    }

    void add_fact(const Owned<model::Fact>& owned) {
        const model::Fact& fact = *owned.item;
        FactInfo info{.name = build_.full_name(owned),
                      .kind = fact.formula && fact.type != FactType::enumeration ? FactKind::derived : FactKind::stored,
                      .type = fact.type,
                      .source = fact.source.value_or(usual_source(owned)),
                      .sense = owned.owner.member.bind(fact.sense),
                      .slot = owned.owner.slot,
                      .thing_type = owned.owner.type,
                      .shared = fact.shared.value_or(false),
                      .notes = fact.notes,
                      .path = owned.path};
        if (fact.type == FactType::enumeration) {
            info.values = source_.vocabulary->values_of(fact);
            if (info.values.empty()) info.values.emplace_back();
            info.max = static_cast<double>(info.values.size() - 1);
        } else if (fact.type != FactType::boolean) {
            info.min = fact.formula ? -unbounded : fact.min.value_or(-unbounded);
            info.max = fact.formula ? unbounded : fact.max.value_or(unbounded);
        }
        if (const model::ValueList* list = owned.owner.member.list)
            domain_.fact_families.try_emplace(build_.family_name(owned), FactFamily{list, owned.owner.type.valid()});
        const FactId id = add(std::move(info));
        if (!fact.formula) initial_.emplace_back(id, initial_value(fact, id));
    }

    double initial_value(const model::Fact& fact, FactId id) {
        if (fact.initial && !lacks_values(domain_.facts[id.index()].values)) {
            FactInfo as_written = domain_.facts[id.index()];
            as_written.name = fact.name;
            const auto value = value_of(as_written, *fact.initial);
            if (value) return *value;
            source_.reporter.error(as_written.path / "initial", value.error().message());
        }
        return std::clamp(0.0, domain_.ranges[id.index()].low, domain_.ranges[id.index()].high);
    }

    void add_slot(SlotId id) {
        const model::Slot& slot = build_.agent.slots[id.index()];
        const model::Part* part = build_.parts[id.index()];
        SlotInfo info{.name = slot.name, .path = build_.path / "slots" / id.index()};
        std::vector<std::string> states;
        if (part) {
            info.part = part->name;
            info.health = part->health.value_or(info.health);
            for (const model::PartState& state : part->states) {
                states.push_back(state.name);
                info.above.push_back(state.above);
            }
        }
        if (states.empty()) {
            states.emplace_back(slot.part ? "" : empty_state);
            info.above.emplace_back();
        }
        const auto last = static_cast<double>(states.size() - 1);
        info.fact = add({.name = slot.name,
                         .kind = FactKind::slot,
                         .type = FactType::enumeration,
                         .values = std::move(states),
                         .max = last,
                         .slot = id,
                         .notes = slot.notes,
                         .path = info.path});
        domain_.slots.push_back(std::move(info));
    }

    void add_stat(std::string name, std::size_t stat, SlotId slot, Program program) {
        program.text = name;
        add({.name = std::move(name),
             .kind = FactKind::stat,
             .type = source_.vocabulary->stats[stat].whole ? FactType::integer : FactType::real,
             .min = -unbounded,
             .max = unbounded,
             .value = finish(std::move(program)),
             .slot = slot,
             .path = slot.valid() ? domain_.slots[slot.index()].path : build_.path});
    }

    /// For each stat that the part names, its value in each state.
    [[nodiscard]] std::map<std::size_t, Lookup> stat_columns(const model::Part& part) const {
        std::map<std::size_t, Lookup> columns;
        for (std::size_t state = 0; state < part.states.size(); ++state) {
            for (const model::Stat& stat : part.states[state].stats) {
                Lookup& column = columns[source_.vocabulary->stat_indices.at(stat.name)];
                column.resize(part.states.size());
                column[state] = stat.value;
            }
        }
        return columns;
    }

    void add_stats() {
        const Vocabulary& vocabulary = *source_.vocabulary;
        std::vector<Program> totals(vocabulary.stats.size(), Program{.code = {{}}});
        for (const model::Stat& stat : build_.agent.stats)
            totals[vocabulary.stat_indices.at(stat.name)].code[0].value = stat.value;
        for (std::size_t i = 0; i < build_.parts.size(); ++i) {
            if (!build_.parts[i]) continue;
            const FactId slot = domain_.slots[i].fact;
            for (auto& [stat, column] : stat_columns(*build_.parts[i])) {
                const auto lookup = std::make_shared<const Lookup>(std::move(column));
                const Instruction load{.kind = syntax::Kind::name,
                                       .fact = slot,
                                       .field = domain_.fields[slot.index()],
                                       .lookup = lookup.get()};
                add_stat(domain_.slots[i].name + '.' + vocabulary.stats[stat].name, stat, SlotId(i),
                         {.code = {load}, .lookups = {lookup}});
                totals[stat].code.push_back(load);
                totals[stat].code.push_back({.kind = syntax::Kind::add,
                                             .decimal = !vocabulary.stats[stat].whole,
                                             .value = std::numeric_limits<double>::max()});
                totals[stat].lookups.push_back(lookup);
            }
        }
        for (std::size_t i = 0; i < totals.size(); ++i) add_stat(vocabulary.stats[i].name, i, {}, std::move(totals[i]));
    }

    void add_thing_types() {
        for (const model::ThingType& type : build_.thing_types) {
            const std::size_t index = domain_.thing_types.size();
            const Path path = Path() / "thing_types" / index;
            domain_.thing_type_ids.try_emplace(type.name, index);
            domain_.thing_types.push_back({.name = type.name,
                                           .known = build_.known_types[index],
                                           .capacity = type.capacity,
                                           .within = type.within,
                                           .notes = type.notes,
                                           .path = path});
            if (source_.vocabulary->slots.contains(type.name))
                source_.reporter.error(path / "name", "this is also the name of a slot; rename one of them");
        }
        for (const std::string_view tag : source_.vocabulary->tags) {
            if (!domain_.thing_type_ids.try_emplace(std::string(tag), domain_.thing_types.size()).second) continue;
            domain_.thing_types.push_back({.name = std::string(tag), .is_tag = true});
        }
    }

    void add_counts() {
        for (std::string& name : find_counts(build_, domain_)) {
            add({.name = std::move(name),
                 .kind = FactKind::count,
                 .type = FactType::integer,
                 .max = limits::things,
                 .path = build_.path});
        }
    }

    /// Their ids follow those of all other facts.
    void add_performed_facts(std::span<const BitField> fields) {
        auto field = fields.begin();
        for (const auto& goal : build_.goals) {
            domain_.performed.push_back(goal.item->perform.empty() ? FactId() : FactId(domain_.fields.size()));
            if (goal.item->perform.empty()) continue;
            domain_.fields.push_back(*field++);
            domain_.ranges.push_back({0, 1});
        }
    }

    /// Gives one for each `perform` goal.
    std::vector<BitField> make_hidden_fields() {
        std::vector<BitField> performed;
        for (const auto& goal : build_.goals) {
            if (!goal.item->perform.empty()) performed.push_back(packer_.whole(0, 1));
        }
        const auto targeted =
            std::ranges::count_if(build_.actions, [](const auto& owned) { return owned.item->target.has_value(); });
        domain_.place = packer_.whole(0, static_cast<double>(targeted));
        domain_.via_used = packer_.whole(0, 1);
        return performed;
    }

    const Source& source_;
    const Build& build_;
    DomainData& domain_;
    Packer packer_;
    std::vector<std::pair<FactId, double>> initial_;
};

}  // namespace

void declare_facts(const Source& source, const Build& build, DomainData& domain) {
    FactTable(source, build, domain).declare();
}

}  // namespace ploy::detail
