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
    /// A goal's priority is being compiled.
    bool has_plan_cost = false;

    /// Counts more instructions, and says whether they are still within the limit.
    bool expand(std::size_t instructions);
};

/// One effect as it is written.
struct CompiledEffect {
    /// One, or with an index that is a fact, one for each member. A fact is not valid if the effect needs a part, or a
    /// state of one, that this agent lacks.
    std::vector<EffectInfo> writes;
    bool is_selected = false;
    /// Each program starts by loading the fact that it writes.
    bool builds_on_fact = false;
    /// Conditions that its indices name members.
    std::vector<std::string> guards;
};

/// Resolves the names of one expression or effect, checks its types, and emits its program.
/// Each call gives nothing if it reported an error.
class Translator {
public:
    Translator(Scope& scope, std::string_view text, Self self, const LazyPath& path)
        : scope_(scope), text_(text), self_(self), path_(path) {}

    /// An int is accepted for a float. `purpose` starts a sentence, as in "a cost".
    std::optional<Expression> expression(model::FactType wanted, std::string_view purpose);
    std::optional<CompiledEffect> effect();

private:
    static constexpr std::string_view it_prefix = "it.";
    static constexpr std::size_t longest_expansion = 100'000;

    struct Operand {
        /// Nothing after an error, so that one mistake gives one message.
        std::optional<model::FactType> type;
        TextSpan span;
        /// It is an enum's value, as a position among those of the fact that an effect gives it to.
        bool is_given = false;
    };
    /// The enum that an effect writes.
    struct EnumTarget {
        const Symbol& symbol;
        TextSpan name;
    };

    [[nodiscard]] std::string_view spelling(TextSpan span) const { return text_.substr(span.offset, span.length); }
    [[nodiscard]] std::string quoted(TextSpan span) const { return text::quote(spelling(span)); }
    [[nodiscard]] std::optional<Symbol> find(TextSpan name) const;
    [[nodiscard]] std::optional<Symbol> find_plain(std::string_view word) const;
    [[nodiscard]] const model::ValueList* list_of_family(std::string_view word) const;
    /// The position of the enum's value that a name spells or stands for.
    [[nodiscard]] std::optional<double> position_in(const Symbol& symbol, TextSpan name);

    void fail(TextSpan span, std::string message);
    std::nullopt_t fail_to_parse(const Error& error);
    void fail_on_unknown(TextSpan name);

    bool fail_on_fact_of_thing(TextSpan name);
    bool fail_on_family(TextSpan name);
    void fail_on_index(TextSpan index, TextSpan family, const model::ValueList& list);
    bool has_room(std::size_t added, std::size_t length, TextSpan name);
    bool is_shallow_enough(Code code);

    Operand translate(std::span<const syntax::Node> tree, const EnumTarget* target = nullptr);
    std::size_t translate_first(std::span<const syntax::Node> nodes, std::vector<Operand>& stack);
    Operand choose(const syntax::Node& node, const Operand& condition, const Operand& first, const Operand& second);
    Operand call_curve(const syntax::Node& node, const Operand& input);
    [[nodiscard]] bool last_may_be_negative() const;
    Operand count(std::span<const syntax::Node> nodes);
    void define_count(FactId fact, ThingTypeId type, std::span<const syntax::Node> condition);
    void read_as_counted(std::span<Instruction> code, TextSpan name);
    /// With a `lookup`, the symbol is an enum, and what is loaded is the entry for its value.
    void load(const Symbol& symbol, TextSpan name, const Lookup* lookup = nullptr);
    void load_selected(const Symbol& family, TextSpan name, const Lookup* lookup);
    std::vector<Instruction> code_of(const Symbol& symbol, TextSpan name);
    Operand combine(const syntax::Node& node, const Operand& left, const Operand& right);
    bool compare_enums(const syntax::Node& left, const syntax::Node& right, syntax::Kind comparison);
    void enum_operand(const Symbol& target, TextSpan target_name, TextSpan name);
    bool expect(const Operand& operand, model::FactType wanted, std::string_view purpose);
    void assigned_value(const syntax::Effect& parsed, const Symbol& target);
    static Instruction change(const syntax::Effect& parsed, model::FactType type);
    std::optional<CompiledEffect> selected_effect(const syntax::Effect& parsed, const Symbol& family,
                                                  const Expression& amount);
    std::optional<Expression> finished(std::span<const syntax::Node> nodes);

    Scope& scope_;
    std::string_view text_;
    Self self_;
    const LazyPath& path_;
    /// The type of `it`, inside a `count`.
    ThingTypeId counted_;
    Program program_;
    bool failed_ = false;
};

/// The action, or the family's members, that a name means where `self` is that. Empty if only other builds have it,
/// and with an error if none does.
std::vector<ActionId> resolve_actions(Scope& scope, std::string_view name, Self self, const Path& path);

}  // namespace ploy::detail
