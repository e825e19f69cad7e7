#include "timeline/plot.hpp"

#include <algorithm>

#include "document/strings.hpp"

namespace ploy::editor {

void Plot::Range::take(const Range& other) {
    least = std::min(least, other.least);
    most = std::max(most, other.most);
}

void Plot::put(std::int64_t first, std::int64_t last, const Domain& domain, StateView facts) {
    if (domain_ != domain) {
        domain_ = domain;
        const auto found = domain.find_fact(fact_);
        id_ = found ? *found : FactId();
        if (found) names_ = value_names(domain[id_]);
    }
    if (!id_.valid()) return;
    if (const double value = domain.get(facts, id_); std::isfinite(value)) cover(first, last, {value, value});
}

void Plot::cover(std::int64_t first, std::int64_t last, const Range& range) {
    if (first < 0 || last < first) return;
    while (last / bucket_ticks_ >= static_cast<std::int64_t>(most_buckets)) {
        std::vector<Range> halved((buckets_.size() + 1) / 2);
        for (std::size_t i = 0; i < buckets_.size(); ++i) halved[i / 2].take(buckets_[i]);
        buckets_ = std::move(halved);
        bucket_ticks_ *= 2;
    }
    const auto end = static_cast<std::size_t>(last / bucket_ticks_) + 1;
    buckets_.resize(std::max(buckets_.size(), end));
    for (auto i = static_cast<std::size_t>(first / bucket_ticks_); i < end; ++i) buckets_[i].take(range);
}

void Plot::merge(const Plot& other) {
    if (names_.isEmpty()) names_ = other.names_;
    std::int64_t first = 0;
    for (const Range& range : other.buckets_) {
        if (!range.empty()) cover(first, first + other.bucket_ticks_ - 1, range);
        first += other.bucket_ticks_;
    }
}

void Plot::forget_from(std::int64_t tick) {
    buckets_.resize(std::min(buckets_.size(), static_cast<std::size_t>(tick / bucket_ticks_)));
    if (buckets_.empty()) bucket_ticks_ = 1;
}

Plot::Range Plot::between(std::int64_t first, std::int64_t last) const {
    Range range;
    if (last < 0) return range;
    const std::size_t end = std::min(buckets_.size(), static_cast<std::size_t>(last / bucket_ticks_) + 1);
    for (auto i = static_cast<std::size_t>(std::max<std::int64_t>(first, 0) / bucket_ticks_); i < end; ++i)
        range.take(buckets_[i]);
    return range;
}

QStringList value_names(const FactInfo& fact) {
    if (fact.type == model::FactType::boolean) return {"false", "true"};
    QStringList names;
    for (const std::string& name : fact.values) names.append(qt(name));
    return names;
}

QString value_caption(const QStringList& names, double value) {
    if (!std::isfinite(value)) return "undefined";
    const bool named = value >= 0 && value < static_cast<double>(names.size());
    return named ? names[static_cast<qsizetype>(value)] : brief_number(value);
}

}  // namespace ploy::editor
