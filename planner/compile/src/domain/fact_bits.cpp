#include "ploy/search/detail/fact_bits.hpp"

#include "domain/domain_data.hpp"

namespace ploy::detail {

void mark_bits_of(const Domain& domain, FactId fact, std::span<std::uint64_t> words) {
    const BitField& field = domain.data().fields[fact.index()];
    if (field.bits() != 0) words[field.word] |= field.bits();
}

}  // namespace ploy::detail
