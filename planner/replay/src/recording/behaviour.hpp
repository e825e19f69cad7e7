#pragma once

#include <map>
#include <string>

#include "ploy/core/detail/bytes.hpp"
#include "ploy/model/document.hpp"

// A behaviour as bytes. The JSON layer is above this one, and a game that records need not link it.
namespace ploy::detail::recording {

/// Leaves out scenes, checks and the editor's layout.
void write_behaviour(Output& out, const model::Document& document);
void write_build(Output& out, const model::Agent& agent);

struct Behaviour {
    model::Document document;
    /// About how many bytes compiling takes: for the whole, and for each slot that holds a part.
    std::uint64_t weight = 0;
    std::map<std::string, std::uint64_t, std::less<>> part_weights;
};

[[nodiscard]] Behaviour read_behaviour(Input& in, std::uint32_t version, Allowance& allowance);
/// Also spends what compiling it will cost.
[[nodiscard]] model::Agent read_build(Input& in, std::uint32_t version, const Behaviour& behaviour,
                                      Allowance& allowance);

}  // namespace ploy::detail::recording
