#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ploy/agent/strategy.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "ploy/core/detail/hasher.hpp"

namespace ploy::detail {

/// Writes, reads or hashes named fields, so that a class lists its state once, in `void fields(Archive&)`. A type
/// from elsewhere gets a free `serialize(Archive&, T&)`. Only an archive that is reading changes what it is given.
///
/// On reading, an unknown field is skipped and a missing one keeps its value. Ids go by their items' names.
/// A field's name, the meaning of its value and the order of a `choice` are in players' saves, and never change.
class Archive {
public:
    enum class Mode : std::uint8_t { write, read, hash };

    explicit Archive(Mode mode) : mode_(mode) {}
    /// Reads what `write_to` gave. The bytes may be damaged, and must outlive this.
    explicit Archive(Bytes bytes);

    /// The Domain that ids belong to. `same_order` says that a target whose parameters have changed is still in
    /// its old position.
    void use(const Domain& domain, bool same_order = false);
    [[nodiscard]] const Domain& domain() const { return *domain_; }
    [[nodiscard]] bool reading() const { return mode_ == Mode::read; }
    [[nodiscard]] bool hashing() const { return mode_ == Mode::hash; }

    template <class T>
    void operator()(std::string_view name, T& item) {
        field(name, [&] { value(item); });
    }
    /// `pass` goes through either values or fields. It is not called for a field that the bytes lack.
    template <class Pass>
    void field(std::string_view name, const Pass& pass) {
        if (open(name)) block(pass);
    }
    /// A stretch of bytes that a reader can skip, such as one item of a list.
    template <class Pass>
    void block(const Pass& pass) {
        block([](const void* erased) { (*static_cast<const Pass*>(erased))(); }, &pass);
    }
    /// Reads a list, calling `pass` in each of its blocks.
    template <class Pass>
    void each_block(const Pass& pass) {
        while (more()) block(pass);
    }
    /// A time or a quantity, from 0 to `most`.
    void amount(std::string_view name, double& item, double most = std::numeric_limits<double>::max());
    /// Saves an enum as its position in `options`, which may only grow at the end.
    template <class Enum>
    void choice(std::string_view name, Enum& item, std::initializer_list<Enum> options) {
        auto position = static_cast<std::uint64_t>(std::ranges::find(options, item) - options.begin());
        (*this)(name, position);
        if (reading() && require(position < options.size(), "it holds a choice that does not exist")) {
            item = options.begin()[position];
        }
    }
    /// For a list that is not kept as it is saved. `each` gives every item to a function, and `add` takes those read.
    template <class Item, class Each, class Add>
    void list(std::string_view name, const Each& each, const Add& add) {
        field(name, [&] {
            if (!reading()) each([&](Item item) { block([&] { value(item); }); });
            while (more()) {
                Item item{};
                block([&] { value(item); });
                if (ok()) add(item);
            }
        });
    }
    /// Lets `pass` list fields for each of the Domain's `count` items of one kind, or on reading, each that was saved.
    template <class ItemId, class Pass>
    void by_name(std::string_view name, std::size_t count, const Pass& pass) {
        field(name, [&] {
            for (std::size_t index = 0; reading() ? more() : index < count; ++index) {
                block([&] {
                    ItemId id = reading() ? ItemId() : ItemId(index);
                    (*this)("id", id);
                    if (id.valid()) pass(id);
                });
            }
        });
    }
    /// One of a fact's values: an enum's by name, a number held to its range. False if the fact cannot hold it.
    bool fact_value(std::string_view name, FactId fact, double& item);

    // Values without names, which go in order.
    template <class... Items>
    void values(Items&... items) {
        (value(items), ...);
    }
    void value(std::uint64_t& item);
    /// Never NaN.
    void value(double& item);
    /// Always finite.
    void value(float& item);
    void value(std::string& item);
    void value(Thing& item);
    void value(Point& item);
    void value(Place& item);
    void value(State& item);
    /// A fact, an action, a goal, a slot or a target. On reading, one that the Domain lacks gives the invalid id, and
    /// is noted in `missing`.
    template <class Tag>
    void value(NamedId<Tag>& id);
    template <class Tag>
    void value(Id<Tag>& item) {
        NamedId<Tag> named(item.index());
        value(named);
        if (reading()) item = named;
    }
    template <std::integral Integer>
    void value(Integer& item) {
        auto word = static_cast<std::uint64_t>(item);
        value(word);
        if (!reading()) return;
        item = static_cast<Integer>(word);
        require(static_cast<std::uint64_t>(item) == word, "a count is too large");
    }
    /// Any kind of vector.
    template <class List>
        requires requires(List items) { items.emplace_back(); }
    void value(List& items) {
        if (reading()) items.clear();
        for (std::size_t index = 0; reading() ? more() : index < items.size(); ++index) {
            block([&] { value(reading() ? items.emplace_back() : items[index]); });
        }
    }
    /// Items past the end of the array or of the saved list are left alone.
    template <class Item, std::size_t Count>
    void value(std::array<Item, Count>& items) {
        for (Item& item : items) {
            if (!reading() || more()) block([&] { value(item); });
        }
    }
    template <class Item>
    void value(std::optional<Item>& item) {
        if (reading()) item = more() ? std::optional(Item{}) : std::nullopt;
        if (item) block([&] { value(*item); });
    }
    template <class Record>
        requires(std::is_class_v<Record> && !requires(Record items) { items.emplace_back(); })
    void value(Record& record) {
        if constexpr (requires { record.fields(*this); }) {
            record.fields(*this);
        } else {
            serialize(*this, record);
        }
    }

    /// Fails unless `holds`, and gives `ok`. `otherwise` is a literal.
    bool require(bool holds, std::string_view otherwise);
    [[nodiscard]] bool ok() const { return in_.ok(); }
    [[nodiscard]] std::string_view fault() const { return in_.fault(); }
    /// What the bytes name and the Domain lacks, such as "the fact `ammo`".
    [[nodiscard]] const std::set<std::string>& missing() const { return missing_; }
    void write_to(Output& out) const;
    [[nodiscard]] std::uint64_t hash() const { return hasher_.value(); }

private:
    /// Writes a field's name, or finds the field to be read.
    bool open(std::string_view name);
    void block(void (*call)(const void*), const void* pass);
    [[nodiscard]] bool more() const { return in_.left() > 0; }
    /// Each distinct name is written once, in a table.
    void symbol(std::string_view& name);

    Mode mode_;
    const Domain* domain_ = nullptr;
    bool same_order_ = false;
    Hasher hasher_;
    Output out_;
    std::map<std::string, std::size_t, std::less<>> written_names_;
    /// Holds the first fault in every mode.
    Input in_{Bytes()};
    /// The block in which `open` looks for fields.
    Bytes record_;
    std::vector<std::string_view> read_names_;
    std::set<std::string> missing_;
};

}  // namespace ploy::detail
