#include "compile/build.hpp"

#include <algorithm>

#include "ploy/core/basics.hpp"

namespace ploy::detail {
namespace {

class FormulaCompiler {
public:
    FormulaCompiler(const Build& build, DomainData& domain, Scope& scope)
        : domain_(domain), scope_(scope), entries_(domain.facts.size()) {
        auto owned = build.facts.begin();
        for (std::size_t i = 0; i < domain.facts.size(); ++i) {
            const FactKind kind = domain.facts[i].kind;
            if (kind == FactKind::stored || kind == FactKind::derived) entries_[i].written = (owned++)->item;
        }
    }

    bool require(FactId id) {
        Entry& entry = entries_[id.index()];
        FactInfo& fact = domain_.facts[id.index()];
        if (entry.progress == Progress::under_way) report_cycle(id);
        if (entry.progress != Progress::waiting) return entry.progress == Progress::done;
        if (chain_.size() > limits::nesting) {
            scope_.reporter.error(fact.path / "formula", "formulas that use formulas pass the limit of " +
                                                             std::to_string(limits::nesting) +
                                                             " levels here; simplify them");
            return false;
        }
        entry.progress = Progress::under_way;
        chain_.push_back(id);
        const auto value =
            Translator(scope_, *entry.written->formula, {fact.slot, fact.thing_type}, {fact.path, "formula"})
                .expression(fact.type, "the formula of " + text::quote(entry.written->name));
        chain_.pop_back();
        entry.progress = value ? Progress::done : Progress::failed;
        if (value) fact.value = *value;
        return value.has_value();
    }

private:
    enum class Progress { waiting, under_way, done, failed };
    struct Entry {
        const model::Fact* written = nullptr;
        Progress progress = Progress::waiting;
    };

    void report_cycle(FactId id) {
        std::vector<std::string_view> others;
        for (auto link = std::ranges::find(chain_, id) + 1; link != chain_.end(); ++link) {
            others.emplace_back(entries_[link->index()].written->name);
        }
        scope_.reporter.error(domain_.facts[id.index()].path / "formula",
                              "the formula of " + text::quote(entries_[id.index()].written->name) +
                                  " refers to itself" + (others.empty() ? "" : " through " + text::list(others)) +
                                  "; work it out from other facts");
    }

    DomainData& domain_;
    Scope& scope_;
    std::vector<Entry> entries_;
    std::vector<FactId> chain_;
};

}  // namespace

void compile_formulas(const Build& build, DomainData& domain, Scope& scope) {
    if (std::ranges::count(domain.facts, FactKind::derived, &FactInfo::kind) == 0) return;
    FormulaCompiler compiler(build, domain, scope);
    scope.require_formula = [&compiler](FactId fact) { return compiler.require(fact); };
    for (std::size_t i = 0; i < domain.facts.size(); ++i) {
        if (domain.facts[i].kind == FactKind::derived) compiler.require(FactId(i));
    }
    scope.require_formula = nullptr;
}

}  // namespace ploy::detail
