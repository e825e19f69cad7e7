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

    /// `part` is what `self` means. The port's supply is what it would be if no effect served it.
    [[nodiscard]] Port need(const std::string& text, const model::Part* part) const;
    [[nodiscard]] Port give(const std::string& text, const model::Part* part) const;
    /// Null for a name that is not a declared fact's.
    [[nodiscard]] const model::Fact* fact(std::string_view name, const model::Part* part) const {
        return resolve(name, part).fact;
    }
    /// The key that stands for an action's being done, for goals that `perform` it.
    [[nodiscard]] std::string deed_key(const std::string& action, const model::Part* part) const;

private:
    struct Named {
        std::string key;
        const model::Part* part = nullptr;
        const model::Fact* fact = nullptr;
        bool is_slot = false;
    };
    struct Reading {
        std::string_view text;
        const model::Part* part;
        Port& port;
        /// Each formula is read once, so that one which names itself still ends.
        std::set<std::string>& opened;
    };

    [[nodiscard]] Named resolve(std::string_view name, const model::Part* part) const;
    void read_text(const Reading& reading, std::optional<bool> wanted) const;
    void read_tree(const Reading& reading, std::span<const syntax::Node> nodes, std::optional<bool> wanted) const;
    void read_fact(const Reading& reading, Clause clause) const;

    const model::Document& document_;
    const model::Agent* agent_;
    std::map<std::string_view, const model::Fact*> facts_;
};

/// An effect that adds to its fact or takes from it, however that is written.
struct Shift {
    bool lowers = false;
    /// A number without a sign, or an expression.
    std::string amount;
};
[[nodiscard]] std::optional<Shift> shift_in(std::string_view effect);

/// Whether an effect can make a condition true, or bring it closer.
[[nodiscard]] bool serves(const Clause& effect, const Clause& condition);

}  // namespace ploy::editor
