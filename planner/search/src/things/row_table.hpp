#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "domain/bit_field.hpp"
#include "engine/arrays.hpp"
#include "ploy/core/detail/hasher.hpp"

namespace ploy::detail {

/// Numbers distinct rows of words, of any lengths, in the order in which they come.
template <class Key>
class RowTable {
public:
    explicit RowTable(std::pmr::memory_resource* memory) : words_(memory), ends_(memory), slots_(memory) {}

    void clear() {
        words_.clear();
        ends_.assign(1, 0);
        slots_.assign(fewest_slots, {});
    }

    [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
    [[nodiscard]] std::size_t bytes() const { return 8 * (words_.size() + slots_.size()) + 4 * ends_.size(); }
    /// Valid until the next row is added.
    [[nodiscard]] std::span<const Word> operator[](Key key) const {
        return {words_.data() + ends_[key.index()], words_.data() + ends_[key.index() + 1]};
    }

    /// Refers to nothing if there is no such row.
    [[nodiscard]] Key find(std::span<const Word> row) const { return slots_[place_of(row, hash_of(row))].key; }

    /// Also says whether it is new.
    std::pair<Key, bool> add(std::span<const Word> row) {
        const std::uint32_t hash = hash_of(row);
        Slot& slot = slots_[place_of(row, hash)];
        if (slot.key.valid()) return {slot.key, false};
        const Key key(size());
        slot = {key, hash};
        for (const Word word : row) words_.push_back(word);
        ends_.push_back(static_cast<std::uint32_t>(words_.size()));
        if (2 * size() > slots_.size()) grow();
        return {key, true};
    }

private:
    static constexpr std::size_t fewest_slots = 128;

    struct Slot {
        Key key;
        std::uint32_t hash = 0;
    };

    [[nodiscard]] static std::uint32_t hash_of(std::span<const Word> row) {
        Hasher hasher;
        for (const Word word : row) hasher.word(word);
        hasher.word(0);
        return static_cast<std::uint32_t>(hasher.value() >> 32U);
    }

    [[nodiscard]] bool holds(const Slot& slot, std::span<const Word> row) const {
        const std::span<const Word> own = (*this)[slot.key];
        Word difference = own.size() ^ row.size();
        for (std::size_t i = 0; difference == 0 && i < row.size(); ++i) difference = own[i] ^ row[i];
        return difference == 0;
    }

    [[nodiscard]] std::size_t place_of(std::span<const Word> row, std::uint32_t hash) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = hash & mask;
        while (slots_[place].key.valid() && !(slots_[place].hash == hash && holds(slots_[place], row)))
            place = (place + 1) & mask;
        return place;
    }

    void grow() {
        slots_.assign(4 * slots_.size(), {});
        for (std::size_t index = 0; index < size(); ++index) {
            const std::span<const Word> row = (*this)[Key(index)];
            const std::uint32_t hash = hash_of(row);
            slots_[place_of(row, hash)] = {Key(index), hash};
        }
    }

    Array<Word> words_;
    Array<std::uint32_t> ends_;
    Array<Slot> slots_;
};

}  // namespace ploy::detail
