#include "compile/build.hpp"

#include <algorithm>

#include "ploy/core/basics.hpp"

namespace ploy::detail {
namespace {

class FormulaCompiler {
public:
    FormulaCompiler(const Build& build, DomainData& domain, Scope& scope)
        : domain_(domain), scope_(scope), failed_(scope.reporter), entries_(domain.facts.size()) {
        auto owned = build.facts.begin();
        for (std::size_t i = 0; i < domain.facts.size(); ++i) {
            const FactKind kind = domain.facts[i].kind;
            if (kind == FactKind::stored || kind == FactKind::derived) entries_[i].owned = &*owned++;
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
        if (failed_.has(*entry.owned)) return false;
        const model::Fact& written = *entry.owned->item;
        entry.progress = Progress::under_way;
        chain_.push_back(id);
        const auto value = Translator(scope_, *written.formula, entry.owned->owner, {fact.path, "formula"})
                               .expression(fact.type, "the formula of " + text::quote(written.name));
        chain_.pop_back();
        entry.progress = value ? Progress::done : Progress::failed;
        if (value) fact.value = *value;
        if (!value) failed_.add(*entry.owned);
        return value.has_value();
    }

private:
    enum class Progress { waiting, under_way, done, failed };
    struct Entry {
        const Owned<model::Fact>* owned = nullptr;
        Progress progress = Progress::waiting;
    };

    void report_cycle(FactId id) {
        if (failed_.has(*entries_[id.index()].owned)) return;
        failed_.add(*entries_[id.index()].owned);
        std::vector<std::string_view> others;
        for (auto link = std::ranges::find(chain_, id) + 1; link != chain_.end(); ++link) {
            others.emplace_back(entries_[link->index()].owned->item->name);
        }
        scope_.reporter.error(domain_.facts[id.index()].path / "formula",
                              "the formula of " + text::quote(entries_[id.index()].owned->item->name) +
                                  " refers to itself" + (others.empty() ? "" : " through " + text::list(others)) +
                                  "; work it out from other facts");
    }

    DomainData& domain_;
    Scope& scope_;
    FailedFamilies failed_;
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
