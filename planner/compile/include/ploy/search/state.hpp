#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace ploy {

/// The packed values of a Domain's facts, borrowed. Read them through that Domain.
using StateView = std::span<const std::uint64_t>;

/// The packed values of a Domain's facts. Assigning one state of a Domain to another does not allocate.
class State {
public:
    explicit State(std::pmr::memory_resource* memory = std::pmr::get_default_resource()) : words_(memory) {}
    explicit State(StateView view, std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : words_(view.begin(), view.end(), memory) {}

    void assign(StateView view) { words_.assign(view.begin(), view.end()); }
    operator StateView() const { return words_; }
    [[nodiscard]] StateView words() const { return words_; }
    [[nodiscard]] std::span<std::uint64_t> words() { return words_; }
    bool operator==(const State&) const = default;

private:
    std::pmr::vector<std::uint64_t> words_;
};

}  // namespace ploy
