#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "ploy/core/basics.hpp"

// The library's one serialiser. docs/recordings.md gives the encoding of each kind of value.
namespace ploy::detail {

using Bytes = std::span<const std::byte>;

/// A number starts with a count: twice a whole number's zigzag form, or one of these.
inline constexpr std::uint64_t float_follows = 1;
inline constexpr std::uint64_t double_follows = 3;

/// Appends values to a growing buffer.
class Output {
public:
    void byte(std::uint64_t value) { bytes_.push_back(static_cast<std::byte>(value & 0xFFU)); }
    /// Little-endian.
    void fixed(std::uint64_t value, std::size_t width) {
        for (std::size_t i = 0; i < width; ++i) byte(value >> (8 * i));
    }
    void overwrite(std::size_t at, std::uint64_t value, std::size_t width) {
        for (std::size_t i = 0; i < width; ++i) bytes_[at + i] = static_cast<std::byte>(value >> (8 * i) & 0xFFU);
    }
    /// Unsigned LEB128: one byte below 128.
    void count(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) byte(value | 0x80U);
        byte(value);
    }
    /// In the shortest of three forms that holds the value exactly.
    void number(double value) {
        const double size = std::abs(value);
        if (size <= limits::largest_int && static_cast<double>(static_cast<std::int64_t>(value)) == value) {
            const auto whole = static_cast<std::uint64_t>(size);
            count(2 * (value < 0 ? 2 * whole - 1 : 2 * whole));
        } else if (size <= std::numeric_limits<float>::max() && static_cast<float>(value) == value) {
            count(float_follows);
            fixed(std::bit_cast<std::uint32_t>(static_cast<float>(value)), sizeof(float));
        } else {
            count(double_follows);
            fixed(std::bit_cast<std::uint64_t>(value), sizeof(double));
        }
    }
    template <class Tag>
    void id(Id<Tag> item) {
        count(item.valid() ? item.index() + 1 : 0);
    }
    void text(std::string_view letters) {
        count(letters.size());
        append(std::as_bytes(std::span(letters)));
    }
    /// Calls `write`, and puts the count of the bytes that it wrote before them, so that a reader can skip them.
    template <class Write>
    void sized(Write write) {
        const auto start = std::ssize(bytes_);
        write();
        const auto end = std::ssize(bytes_);
        count(static_cast<std::uint64_t>(end - start));
        std::rotate(bytes_.begin() + start, bytes_.begin() + end, bytes_.end());
    }
    void append(Bytes more) { bytes_.insert(bytes_.end(), more.begin(), more.end()); }

    [[nodiscard]] Bytes bytes() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    /// Keeps the capacity.
    void resize(std::size_t size) { bytes_.resize(size); }

private:
    std::vector<std::byte> bytes_;
};

/// Reads values from bytes that may be damaged. After the first fault every read gives 0 or an empty value, so loops
/// end. Check `ok` before using a value as an index.
class Input {
public:
    explicit Input(Bytes bytes) : rest_(bytes) {}

    [[nodiscard]] bool ok() const { return fault_.empty(); }
    [[nodiscard]] std::string_view fault() const { return fault_; }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }
    [[nodiscard]] Bytes rest() const { return rest_; }
    /// `why` must outlive this.
    void fail(std::string_view why) {
        if (ok()) fault_ = why;
        rest_ = {};
    }

    Bytes take(std::uint64_t size) {
        if (size > left()) {
            fail("a value runs past the end of its entry");
            return {};
        }
        const Bytes taken = rest_.first(static_cast<std::size_t>(size));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }
    std::uint64_t fixed(std::size_t width) {
        const Bytes taken = take(width);
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < taken.size(); ++i) value |= std::to_integer<std::uint64_t>(taken[i]) << (8 * i);
        return value;
    }
    std::uint64_t count() {
        if (rest_.empty() || rest_.front() >= std::byte{0x80}) return long_count();
        const auto value = std::to_integer<std::uint64_t>(rest_.front());
        rest_ = rest_.subspan(1);
        return value;
    }
    /// A count less than `limit`. Fails with `otherwise` if it is not.
    std::size_t below(std::size_t limit, std::string_view otherwise) {
        const std::uint64_t value = count();
        if (value < limit) return static_cast<std::size_t>(value);
        fail(otherwise);
        return 0;
    }
    /// The length of a list whose items take a byte or more.
    std::size_t length() { return below(left(), "a list is longer than its entry"); }
    /// May be infinite, but is never NaN.
    double number() {
        const std::uint64_t form = count();
        if (form % 2 == 0) return static_cast<double>((form + 2) >> 2U) * (form % 4 == 0 ? 1 : -1);
        double value = std::numeric_limits<double>::quiet_NaN();
        if (form == float_follows) value = std::bit_cast<float>(static_cast<std::uint32_t>(fixed(sizeof(float))));
        if (form == double_follows) value = std::bit_cast<double>(fixed(sizeof(double)));
        if (!std::isnan(value)) return value;
        fail("a number is not one");
        return 0;
    }
    double finite() {
        const double value = number();
        if (std::isfinite(value)) return value;
        fail("a number is infinite");
        return 0;
    }
    /// An id whose index is less than `items`, or the invalid id.
    template <class ItemId>
    ItemId id(std::size_t items) {
        const std::size_t value = below(items + 1, "it refers to something that the agent's behaviour lacks");
        return value == 0 ? ItemId() : ItemId(value - 1);
    }
    std::string_view text() {
        const Bytes letters = take(count());
        return {reinterpret_cast<const char*>(letters.data()), letters.size()};
    }
    /// Lets `read` see only the bytes of one `Output::sized`, and then skips what it has left of them.
    template <class Read>
    void sized(Read read) {
        const Bytes part = take(count());
        const Bytes after = std::exchange(rest_, part);
        if (ok()) read();
        if (ok()) rest_ = after;
    }

private:
    std::uint64_t long_count() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t next = fixed(1);
            value |= (next & 0x7FU) << shift;
            if (next < 0x80) return ok() ? value : 0;
        }
        fail("a count is too long");
        return 0;
    }

    Bytes rest_;
    std::string_view fault_;
};

/// Limits the memory, in bytes, that reading may allocate, so that a small input cannot ask for a huge amount.
class Allowance {
public:
    explicit Allowance(std::uint64_t bytes) : limit_(bytes) {}

    /// Fails the input where there is not enough left.
    bool spend(std::uint64_t bytes, Input& input) {
        exceeded_ = exceeded_ || bytes > limit_ - spent_;
        if (exceeded_) {
            input.fail("it needs too much memory");
        } else {
            spent_ += bytes;
        }
        return input.ok();
    }
    [[nodiscard]] std::uint64_t limit() const { return limit_; }
    [[nodiscard]] std::uint64_t spent() const { return spent_; }
    [[nodiscard]] bool exceeded() const { return exceeded_; }

private:
    std::uint64_t limit_;
    std::uint64_t spent_ = 0;
    bool exceeded_ = false;
};

}  // namespace ploy::detail
