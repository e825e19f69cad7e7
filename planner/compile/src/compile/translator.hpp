#pragma once

#include <functional>
#include <optional>

#include "compile/reporter.hpp"
#include "compile/symbols.hpp"
#include "domain/program.hpp"

namespace ploy::detail {

/// What every expression of one agent is compiled against.
struct Scope {
    const DomainData& domain;
    Reporter& reporter;
    /// Instructions copied from formulas so far.
    std::size_t& expansion;
    /// Compiles a derived fact's formula if need be, and says whether it can be used. Unset once all are compiled.
    std::function<bool(FactId)> require_formula;
    EnumTables enums;
    /// Takes each `count` as it is compiled. Null once the Domain is complete, when text may also name a thing's
    /// facts by its type, as `Expression::text` does.
    std::vector<CountInfo>* counts = nullptr;

    /// Counts more instructions, and says whether they are still within the limit.
    bool expand(std::size_t instructions);
};

/// Resolves the names of one expression or effect, checks its types, and emits its program.
/// Each call gives nothing if it reported an error.
class Translator {
public:
    Translator(Scope& scope, std::string_view text, Self self, const LazyPath& path)
        : scope_(scope), text_(text), self_(self), path_(path) {}

    /// An int is accepted for a float. `purpose` starts a sentence, as in "a cost".
    std::optional<Expression> expression(model::FactType wanted, std::string_view purpose);
    /// The fact is not valid if the effect needs a part, or a state of one, that this agent lacks.
    std::optional<EffectInfo> effect();

private:
    struct Operand {
        /// Nothing after an error, so that one mistake gives one message.
        std::optional<model::FactType> type;
        TextSpan span;
    };

    [[nodiscard]] std::string_view spelling(TextSpan span) const { return text_.substr(span.offset, span.length); }
    [[nodiscard]] std::string quoted(TextSpan span) const { return text::quote(spelling(span)); }
    [[nodiscard]] std::optional<Symbol> find(TextSpan name) const;

    void fail(TextSpan span, std::string message);
    std::nullopt_t fail_to_parse(const Error& error);
    void fail_on_unknown(TextSpan name);

    bool fail_on_fact_of_thing(TextSpan name);

    Operand translate(std::span<const syntax::Node> tree);
    Operand count(std::span<const syntax::Node> nodes);
    void define_count(FactId fact, ThingTypeId type, std::span<const syntax::Node> condition);
    void read_as_counted(std::span<Instruction> code, TextSpan name);
    void load(const Symbol& symbol, TextSpan name);
    Operand combine(const syntax::Node& node, const Operand& left, const Operand& right);
    bool compare_enums(const syntax::Node& left, const syntax::Node& right, syntax::Kind comparison);
    void enum_operand(const Symbol& target, TextSpan target_name, TextSpan name);
    bool expect(const Operand& operand, model::FactType wanted, std::string_view purpose);
    void assigned_value(const syntax::Effect& parsed, const Symbol& target);
    void note_self(TextSpan name);
    std::optional<Expression> finished();

    Scope& scope_;
    std::string_view text_;
    Self self_;
    const LazyPath& path_;
    /// The type of `it`, inside a `count`.
    ThingTypeId counted_;
    Program program_;
    std::vector<TextSpan> self_mentions_;
    bool failed_ = false;
};

/// The action that a name means where `self` is that: not valid if only other builds have it, and nothing,
/// with an error, if none does.
std::optional<ActionId> resolve_action(Scope& scope, std::string_view name, Self self, const Path& path);

}  // namespace ploy::detail
