#pragma once

#include <cstdint>
#include <type_traits>

#include "ploy/body/physique.hpp"
#include "ploy/core/detail/hasher.hpp"

namespace ploy::body {

class Actor;

/// Hashes a world's values in order, to show whether two runs agree.
class Digest {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return hasher_.value(); }

private:
    void add(std::uint64_t word) { hasher_.word(word); }
    void add(double number) { hasher_.number(number); }
    void add(float number) { add(double{number}); }
    void add(bool flag) { add(std::uint64_t{flag}); }
    void add(std::uint32_t count) { add(std::uint64_t{count}); }
    template <class Enum>
        requires std::is_enum_v<Enum>
    void add(Enum value) {
        add(static_cast<std::uint64_t>(value));
    }
    void add(Tag tag) { add(tag.value()); }
    void add(Handle handle) { add(std::uint64_t{handle.generation} << 32U | handle.index); }
    void add(Vec v) { (*this)(v.x, v.y, v.z); }
    void add(const Kinematics& body);
    void add(const Effect& effect);
    /// Its mind and its body.
    void add(const Actor& actor);

    ploy::detail::Hasher hasher_;
};

}  // namespace ploy::body
