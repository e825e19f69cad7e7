#pragma once

#include <QStringList>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ploy/search/domain.hpp"

namespace ploy::editor {

/// One fact of one agent over time. Its size is bounded: in a long run, each bucket holds the range of several ticks.
class Plot {
public:
    static constexpr std::size_t most_buckets = 16'384;

    /// Empty until it has taken a value.
    struct Range {
        double least = HUGE_VAL;
        double most = -HUGE_VAL;

        [[nodiscard]] bool empty() const { return least > most; }
        void take(const Range& other);
    };

    Plot(std::string agent, std::string fact) : agent_(std::move(agent)), fact_(std::move(fact)) {}

    [[nodiscard]] const std::string& agent() const { return agent_; }
    [[nodiscard]] const std::string& fact() const { return fact_; }
    [[nodiscard]] bool is_of(const std::string& agent, const std::string& fact) const {
        return agent == agent_ && fact == fact_;
    }

    /// Takes the fact's value while `Player::tick` is from `first` to `last`. Calls can come in any order.
    void put(std::int64_t first, std::int64_t last, const Domain& domain, StateView facts);
    void merge(const Plot& other);
    void forget_from(std::int64_t tick);

    [[nodiscard]] Range between(std::int64_t first, std::int64_t last) const;
    /// Of a bool or an enum, the names of its values.
    [[nodiscard]] const QStringList& names() const { return names_; }
    [[nodiscard]] std::size_t size() const { return buckets_.size(); }

private:
    void cover(std::int64_t first, std::int64_t last, const Range& range);

    std::string agent_;
    std::string fact_;
    QStringList names_;
    std::int64_t bucket_ticks_ = 1;
    std::vector<Range> buckets_;
    /// The fact's id, in the Domain that was last seen.
    std::optional<Domain> domain_;
    FactId id_;
};

/// The names of a bool's or an enum's values. None for a number.
[[nodiscard]] QStringList value_names(const FactInfo& fact);
/// A fact's value as short text.
[[nodiscard]] QString value_caption(const QStringList& names, double value);

}  // namespace ploy::editor
