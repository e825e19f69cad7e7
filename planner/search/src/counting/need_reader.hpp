#pragma once

#include <map>

#include "counting/linear_task.hpp"
#include "engine/code_analysis.hpp"

namespace ploy::detail {

/// Reads conditions as thresholds. It adds to a LinearTask the quantities that they need, and a column for each
/// alternative of an `or`.
class NeedReader {
public:
    using Needs = std::vector<Threshold>;

    /// In `pinned`, each fact that no action writes has only its value at the start.
    NeedReader(const DomainData& domain, std::span<const Interval> pinned, LinearTask& task)
        : domain_(domain), pinned_(pinned), task_(task), relied_on_(pinned.size()) {}

    [[nodiscard]] Needs of_condition(const Condition& condition);
    /// Its condition, and that its effects stay in range.
    [[nodiscard]] Needs of_operator(const Operator& op);
    [[nodiscard]] Threshold at_least(FactId fact, double value);
    [[nodiscard]] Threshold at_place(Word place);
    ColumnId add_column(Column column, Needs needs);

    /// By column, at most one for each quantity.
    [[nodiscard]] const IdArray<ColumnId, Needs>& needs() const { return needs_; }
    /// The sum that is minus this one, if anything needs it.
    [[nodiscard]] QuantityId opposite(const Quantity& sum) const;
    /// Notes that the pinned values of the facts that the code reads have been used.
    void rely_on(Code code);
    [[nodiscard]] bool is_relied_on(FactId fact) const { return relied_on_[fact.index()]; }

private:
    using Key = std::vector<double>;

    void read_test(FactId fact, const ValueSet& allowed, Needs& needs);
    /// `truth` is the value that the code must have.
    void read_code(Code code, bool truth, Needs& needs);
    void read_conjunct(Code code, bool truth, Needs& needs);
    void read_comparison(Code code, bool truth, Needs& needs);
    /// That `sign` times the form is at least 0, or above it.
    [[nodiscard]] Threshold at_least_zero(const LinearForm& form, double sign, bool strict);
    [[nodiscard]] Threshold larger_than(Code larger, Code smaller, bool strict);
    /// `alternatives` gives the needs of each, and is called only the first time that this code is met.
    template <class Alternatives>
    [[nodiscard]] Threshold any_of(Code code, bool truth, Alternatives alternatives);
    [[nodiscard]] std::optional<LinearForm> form_of(Code code);
    /// Also says whether it is new.
    std::pair<QuantityId, bool> intern(Quantity quantity);

    const DomainData& domain_;
    std::span<const Interval> pinned_;
    LinearTask& task_;
    IdArray<ColumnId, Needs> needs_;
    std::map<Key, QuantityId> known_;
    std::vector<bool> relied_on_;
};

/// Keeps only the highest threshold on each quantity.
void keep_strongest(std::vector<Threshold>& needs);

}  // namespace ploy::detail
