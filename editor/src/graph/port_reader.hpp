#pragma once

#include <set>
#include <span>

#include "graph/graph.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::editor {

/// Turns conditions and effects into ports, looking through formulas and stats to the facts that can be written.
class PortReader {
public:
    PortReader(const model::Document& document, const model::Agent* agent);

    /// Each thing type as a part with no states, since `self` works alike in both.
    [[nodiscard]] const std::vector<model::Part>& thing_types() const { return thing_types_; }

    /// `part` is what `self` means. The port's source is what it would be if no action's effect met it.
    [[nodiscard]] Port need(const std::string& text, const model::Part* part) const;
    [[nodiscard]] Port give(const std::string& text, const model::Part* part) const;
    /// Null for a name that is not a declared fact's.
    [[nodiscard]] const model::Fact* fact(std::string_view name, const model::Part* part) const {
        return resolve(name, part).fact;
    }
    /// A pseudo-fact that means "this action was performed", for goals that `perform` it.
    [[nodiscard]] std::string performed_key(const std::string& action, const model::Part* part) const;

private:
    struct ResolvedName {
        std::string key;
        const model::Part* part = nullptr;
        const model::Fact* fact = nullptr;
        bool is_slot = false;
        /// For a member of a family, what stands in its brackets.
        std::string index;
    };
    struct ReadContext {
        std::string_view text;
        const model::Part* part;
        Port& port;
        /// Each formula is read once, so that one which names itself still ends.
        std::set<std::string>& opened;
    };

    [[nodiscard]] ResolvedName resolve(std::string_view name, const model::Part* part) const;
    [[nodiscard]] ResolvedName resolve_unindexed(std::string_view name, const model::Part* part) const;
    /// Adds the clause for the fact or, where it is not written out which member is meant, for each of its family.
    void add_clauses(Port& port, const ResolvedName& named, const Clause& clause) const;
    [[nodiscard]] bool is_thing_type(const model::Part* part) const;
    void read_text(const ReadContext& context, std::optional<bool> wanted) const;
    void read_tree(const ReadContext& context, std::span<const syntax::Node> nodes, std::optional<bool> wanted) const;
    void read_fact(const ReadContext& context, const Clause& clause) const;

    const model::Document& document_;
    const model::Agent* agent_;
    std::map<std::string_view, const model::Fact*> facts_;
    std::vector<model::Part> thing_types_;
};

/// An effect that adds to its fact or takes from it, however that is written.
struct Increment {
    bool lowers = false;
    /// A number without a sign, or an expression.
    std::string amount;
};
[[nodiscard]] std::optional<Increment> increment_in(std::string_view effect);

/// Whether an effect can make a condition true, or bring it closer.
[[nodiscard]] bool serves(const Clause& effect, const Clause& condition);

}  // namespace ploy::editor
