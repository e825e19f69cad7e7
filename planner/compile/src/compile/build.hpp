#pragma once

#include <memory>
#include <set>
#include <vector>

#include "compile/reporter.hpp"
#include "compile/translator.hpp"
#include "compile/vocabulary.hpp"
#include "domain/domain_data.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::detail {

/// What the agents of one document are compiled from.
struct Source {
    const model::Document& document;
    std::shared_ptr<const Vocabulary> vocabulary;
    const CompileOptions& options;
    Reporter& reporter;
    /// Instructions copied from formulas so far. One limit covers all the agents.
    mutable std::size_t expansion = 0;
    Expression always = constant(1, "true");
    Expression one = constant(1, "1");
};

/// An item that an agent has, and the slot or the thing type that brings it. A family gives one for each member.
template <class Item>
struct Owned {
    const Item* item = nullptr;
    Self owner;
    Path path;
};

/// An agent with its parts and lists looked up.
struct Build {
    const model::Agent& agent;
    Path path;
    /// By slot id. Null for an empty slot.
    std::vector<const model::Part*> parts;
    std::span<const model::ThingType> thing_types;
    /// For each of those, whether the agent knows of it.
    std::vector<bool> known_types;
    std::vector<Owned<model::Fact>> facts;
    std::vector<Owned<model::Action>> actions;
    std::vector<Owned<model::Goal>> goals;

    template <class Item>
    [[nodiscard]] std::string full_name(const Owned<Item>& owned) const {
        return owned.owner.member.name_in(family_name(owned));
    }
    /// The same without an index.
    template <class Item>
    [[nodiscard]] std::string family_name(const Owned<Item>& owned) const {
        const auto& [slot, type, member] = owned.owner;
        if (type.valid()) return thing_types[type.index()].name + '.' + owned.item->name;
        return slot.valid() ? agent.slots[slot.index()].name + '.' + owned.item->name : owned.item->name;
    }
};

/// The families in which a member has had a mistake. The other members would only repeat it, so they are skipped.
class FailedFamilies {
public:
    explicit FailedFamilies(const Reporter& reporter) : reporter_(reporter) {}

    template <class Item>
    [[nodiscard]] bool has(const Owned<Item>& owned) const {
        const FamilyMember& member = owned.owner.member;
        return member.valid() && (lacks_values(member.list->values) || items_.contains(owned.item));
    }
    template <class Item>
    void add(const Owned<Item>& owned) {
        if (owned.owner.member.valid()) items_.insert(owned.item);
    }
    /// Calls `compile`, and notes whether that reported a mistake.
    template <class Item, class Compile>
    void watch(const Owned<Item>& owned, Compile compile) {
        const std::size_t before = reporter_.errors();
        compile();
        if (reporter_.errors() > before) add(owned);
    }

private:
    const Reporter& reporter_;
    std::set<const void*> items_;
};

/// Fills in the facts, slots and stats, with their fields and initial values, but not the formulas.
void declare_facts(const Source& source, const Build& build, DomainData& domain);
/// The names of the facts that hold the agent's `count`s, each once. Its slots and thing types must be declared.
[[nodiscard]] std::vector<std::string> find_counts(const Build& build, const DomainData& domain);

/// Compiles every expression of the agent: formulas, actions, goals and components.
void compile_behaviour(const Source& source, const Build& build, DomainData& domain);

/// Checks the scenes and checks. `domains` has an entry for each agent, null where it could not be compiled at all.
void check_situations(const Source& source, std::span<const std::shared_ptr<DomainData>> domains);

/// Compiles each derived fact after those that it reads, and reports formulas that form a cycle.
void compile_formulas(const Build& build, DomainData& domain, Scope& scope);

/// Null if the agent, or the count of mistakes, passes a limit. After any other error the result is good only for
/// looking names up.
[[nodiscard]] std::shared_ptr<DomainData> compile_agent(const Source& source, const model::Agent& agent,
                                                        const Path& path);
/// Makes the Domain of an agent that has no errors, ready for searching.
[[nodiscard]] Domain finish_domain(std::shared_ptr<DomainData> domain, const CompileOptions& options);

}  // namespace ploy::detail
