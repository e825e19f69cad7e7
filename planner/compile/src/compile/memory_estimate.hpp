#pragma once

#include <optional>
#include <set>
#include <span>
#include <unordered_map>

#include "compile/reporter.hpp"
#include "ploy/model/document.hpp"

namespace ploy::detail {

/// An estimate in bytes. A double, because products of counts can pass 64 bits.
using ByteCount = double;

/// Whether parts that no agent has are compiled too, as they are in validating a whole file.
enum class SpareParts { skipped, compiled };

/// The memory that an item takes in a slot: a fixed amount, and a copy of the slot's name in several places.
struct Footprint {
    ByteCount fixed = 0;
    ByteCount slot_names = 0;
    ByteCount goals = 0;
    ByteCount facts_and_actions = 0;
};

struct ListSize {
    ByteCount values = 1;
    ByteCount letters = 0;
};
using ListSizes = std::unordered_map<std::string_view, ListSize>;

/// Those of one list of the document, worked out on first use.
template <class Item>
struct Footprints {
    const std::vector<Item>& items;
    const ListSizes& lists;
    std::optional<Footprint> total;
    std::unordered_map<std::string_view, Footprint> by_name;
};

/// Every agent gets its own copy of the top-level items, and every slot of its part, so a small file can stand for
/// gigabytes. This adds that up without writing anything out.
class MemoryEstimate {
public:
    /// The document must outlive it.
    explicit MemoryEstimate(const model::Document& document);

    /// False, with an error, if compiling all of `agents` would pass the limit.
    [[nodiscard]] bool within_limit(std::span<const model::Agent> agents, SpareParts spares, Reporter& reporter);
    [[nodiscard]] ByteCount compiled(const model::Agent& agent);
    /// The size of one Vocabulary.
    [[nodiscard]] ByteCount names() const { return names_; }

private:
    using NamePairs = std::set<std::pair<std::string_view, std::string_view>>;

    /// What the agent adds to the Vocabulary: the names in each part that could go in its slots.
    ByteCount added_names(const model::Agent& agent);
    Footprint in_slot(std::string_view part, std::string_view slot);

    const model::Document& document_;
    ListSizes lists_;
    Footprints<model::Action> actions_{document_.actions, lists_};
    Footprints<model::Goal> goals_{document_.goals, lists_};
    Footprints<model::Part> parts_{document_.parts, lists_};
    /// The facts, stats and thing types that every agent has.
    Footprint common_;
    std::unordered_map<std::string_view, ByteCount> kinds_;
    /// The parts and the kinds that the document's slots of each name hold and accept.
    NamePairs fitted_;
    NamePairs accepted_;
    ByteCount names_ = 0;
    /// The first agent with which the names alone pass the limit.
    const model::Agent* too_many_names_ = nullptr;
};

}  // namespace ploy::detail
