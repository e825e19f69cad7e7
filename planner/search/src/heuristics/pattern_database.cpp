#include "heuristics/pattern_database.hpp"

#include <bit>

namespace ploy::detail {

bool PdbSum::add(PatternDatabase table, std::size_t most_bytes) {
    const auto bits = static_cast<unsigned>(std::bit_width(table.distances.size()));
    // It joins the bundle that already reads most of its bytes.
    Bundle* chosen = nullptr;
    std::size_t new_terms = table.byte_terms.size();
    for (Bundle& bundle : bundles_) {
        const auto is_new = [&bundle](const PatternDatabase::ByteTerm& term) {
            return std::ranges::find(bundle.byte_terms, term.byte, &ByteTerm::byte) == bundle.byte_terms.end();
        };
        if (bundle.bits + bits > word_bits) continue;
        const auto count = static_cast<std::size_t>(std::ranges::count_if(table.byte_terms, is_new));
        if (count > new_terms) continue;
        chosen = &bundle;
        new_terms = count;
    }
    std::size_t bytes =
        bytes_ + table.distances.size() * sizeof(Distance) + new_terms * (byte_values + 1) * sizeof(Word);
    for (const PatternDatabase::WideTerm& term : table.wide_terms) bytes += term.cuts.size() * sizeof(double);
    if (bytes > most_bytes) return false;
    bytes_ = bytes;
    effort_ += 3 * (1 + new_terms) + 12 * table.wide_terms.size();
    ++table_count_;

    Bundle& bundle = chosen ? *chosen : bundles_.emplace_back();
    const unsigned shift = bundle.bits;
    bundle.bits += bits;
    bundle.origins += Word{table.origin} << shift;
    bundle.byte_terms.reserve(bundle.byte_terms.size() + new_terms);
    for (const PatternDatabase::ByteTerm& term : table.byte_terms) {
        const auto known = std::ranges::find(bundle.byte_terms, term.byte, &ByteTerm::byte);
        ByteTerm& shared = known != bundle.byte_terms.end() ? *known : bundle.byte_terms.emplace_back();
        shared.byte = term.byte;
        for (std::size_t value = 0; value < byte_values; ++value)
            shared.offsets[value] += Word{term.offsets[value]} << shift;
    }
    for (PatternDatabase::WideTerm& term : table.wide_terms) {
        term.stride <<= shift;
        bundle.wide_terms.push_back(std::move(term));
    }
    bundle.tables.push_back({std::move(table.distances), (Word{1} << bits) - 1, shift});
    is_simple_ = bundles_.size() == 1 && bundle.wide_terms.empty();
    return true;
}

double PdbSum::estimate_in_full(const Word* state) const {
    int total = 0;
    for (const Bundle& bundle : bundles_) {
        Word indices = byte_offsets(bundle, state);
        for (const PatternDatabase::WideTerm& term : bundle.wide_terms)
            indices += term.stride * (std::ranges::upper_bound(term.cuts, term.field.read(state)) - term.cuts.begin());
        if (!add_distances(bundle, indices, total)) return dead_end;
    }
    return total * unit_;
}

}  // namespace ploy::detail
