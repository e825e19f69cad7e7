#pragma once

#include <memory>
#include <span>

#include "compile/reporter.hpp"
#include "ploy/model/document.hpp"

namespace ploy::detail {

/// An estimate in bytes. A double, because products of counts can pass 64 bits.
using ByteCount = double;

/// Whether parts that no agent has are compiled too, as they are in validating a whole file.
enum class SpareParts { skipped, compiled };

class ItemSizes;

/// Every agent gets its own copy of the top-level items, and every slot of its part, so a small file can stand for
/// gigabytes. This adds that up without writing anything out.
class MemoryEstimate {
public:
    /// The document must outlive it.
    explicit MemoryEstimate(const model::Document& document);
    MemoryEstimate(const MemoryEstimate&) = delete;
    MemoryEstimate& operator=(const MemoryEstimate&) = delete;
    ~MemoryEstimate();

    /// False, with an error, if compiling all of `agents` would pass the limit.
    [[nodiscard]] bool within_limit(std::span<const model::Agent> agents, SpareParts spares, Reporter& reporter);
    [[nodiscard]] ByteCount compiled(const model::Agent& agent);
    /// The size of one Vocabulary.
    [[nodiscard]] ByteCount names() const { return names_; }

private:
    const model::Document& document_;
    std::unique_ptr<ItemSizes> sizes_;
    ByteCount names_ = 0;
    /// The first agent with which the names alone pass the limit.
    const model::Agent* too_many_names_ = nullptr;
};

}  // namespace ploy::detail
