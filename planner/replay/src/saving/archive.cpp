#include "ploy/agent/detail/archive.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "counterparts.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"

// The bytes are a table of names, and then fields. A field is its name's position in the table, and a block: a size
// and that many bytes, of values or of fields. A list is one block for each item.
namespace ploy::detail {
namespace {

/// How a fact's value is saved.
enum class ValueForm : std::uint8_t { boolean, number, name };

ValueForm form_of(const FactInfo& fact) {
    if (fact.type == model::FactType::enumeration) return ValueForm::name;
    return fact.type == model::FactType::boolean ? ValueForm::boolean : ValueForm::number;
}

std::string of_part(const ItemName& item) {
    return text::quote(item.name) + (item.part.empty() ? "" : " of the part " + text::quote(item.part));
}

std::string in_words(FactId /*kind*/, const ItemName& item) { return "the fact " + of_part(item); }
std::string in_words(ActionId /*kind*/, const ItemName& item) { return "the action " + of_part(item); }
std::string in_words(GoalId /*kind*/, const ItemName& item) { return "the goal " + of_part(item); }
std::string in_words(TargetId /*kind*/, const ItemName& item) { return "a target of kind " + text::quote(item.name); }
std::string in_words(SlotId /*kind*/, const ItemName& item) {
    return (item.part.empty() ? "the empty slot " : "the part " + text::quote(item.part) + " in the slot ") +
           text::quote(item.name);
}

}  // namespace

Archive::Archive(Bytes bytes) : mode_(Mode::read), in_(bytes) {
    in_.sized([&] {
        while (more()) read_names_.push_back(in_.text());
    });
    record_ = in_.rest();
}

void Archive::write_to(Output& out) const {
    std::vector<std::string_view> names(written_names_.size());
    for (const auto& [name, position] : written_names_) names[position] = name;
    out.sized([&] {
        for (const std::string_view name : names) out.text(name);
    });
    out.append(out_.bytes());
}

void Archive::use(const Domain& domain, bool same_order) {
    domain_ = &domain;
    same_order_ = same_order;
}

bool Archive::require(bool holds, std::string_view otherwise) {
    if (!holds) in_.fail(otherwise);
    return ok();
}

void Archive::symbol(std::string_view& name) {
    if (reading()) {
        const std::size_t position = in_.below(read_names_.size(), "it uses a name that it does not list");
        name = ok() ? read_names_[position] : std::string_view();
        return;
    }
    auto known = written_names_.find(name);
    if (known == written_names_.end()) known = written_names_.emplace(name, written_names_.size()).first;
    out_.count(known->second);
}

bool Archive::open(std::string_view name) {
    if (mode_ == Mode::write) symbol(name);
    if (!reading()) return true;
    if (ok()) in_ = Input(record_);
    while (more()) {
        std::string_view found;
        symbol(found);
        if (found == name) return ok();
        in_.take(in_.count());
    }
    return false;
}

void Archive::block(void (*call)(const void*), const void* pass) {
    switch (mode_) {
        case Mode::write: return out_.sized([&] { call(pass); });
        case Mode::hash: call(pass); return hasher_.word(0);
        case Mode::read:
            return in_.sized([&] {
                const Bytes outer = std::exchange(record_, in_.rest());
                call(pass);
                record_ = outer;
            });
    }
}

void Archive::value(std::uint64_t& item) {
    switch (mode_) {
        case Mode::write: return out_.count(item);
        case Mode::hash: return hasher_.word(item);
        case Mode::read: item = in_.count(); return;
    }
}

void Archive::value(double& item) {
    switch (mode_) {
        case Mode::write: return out_.number(item);
        case Mode::hash: return hasher_.number(item);
        case Mode::read: item = in_.number(); return;
    }
}

void Archive::value(float& item) {
    if (hashing()) return hasher_.number(item);
    if (reading()) {
        item = std::bit_cast<float>(static_cast<std::uint32_t>(in_.fixed(sizeof(item))));
    } else {
        out_.fixed(std::bit_cast<std::uint32_t>(item), sizeof(item));
    }
    require(std::isfinite(item), "its body holds a number that is not finite");
}

void Archive::value(std::string& item) {
    if (hashing()) {
        for (const char letter : item) hasher_.word(static_cast<unsigned char>(letter));
        return;
    }
    std::string_view name = item;
    symbol(name);
    if (reading()) item = name;
}

void Archive::value(Thing& item) {
    // `none` wraps round to the shortest count.
    std::uint64_t word = static_cast<std::uint64_t>(item) + 1;
    value(word);
    if (reading()) item = Thing{word - 1};
}

void Archive::value(Point& item) {
    values(item[0], item[1], item[2]);
    if (reading()) require(bool(check_position(item)), "a position is out of its range");
}

void Archive::value(Place& item) {
    choice("status", item.status, {Place::Status::unknown, Place::Status::at_position, Place::Status::missing});
    (*this)("position", item.position);
    if (reading() || item.claimed) (*this)("claimed", item.claimed);
}

void Archive::amount(std::string_view name, double& item, double most) {
    (*this)(name, item);
    if (reading()) require(item >= 0 && item <= most, "a time or an amount is out of its range");
}

template <class Tag>
void Archive::value(NamedId<Tag>& id) {
    using ItemId = NamedId<Tag>;
    std::uint64_t position = id.valid() ? id.index() + 1 : 0;
    value(position);
    if (reading()) id = {};
    if (position == 0 || hashing()) return;
    ItemName name = reading() ? ItemName() : name_of(domain(), id);
    symbol(name.name);
    symbol(name.part);
    value(name.parameters);
    if (!reading() || !ok()) return;
    const auto index = static_cast<std::uint32_t>(position - 1);
    id = find_item<ItemId>(domain(), name, index);
    if (!id.valid() && same_order_ && std::is_same_v<ItemId, TargetId>) id = domain().id_of(ItemId(index));
    if (!id.valid()) missing_.insert(in_words(id, name));
}

template void Archive::value(FactId& id);
template void Archive::value(ActionId& id);
template void Archive::value(GoalId& id);
template void Archive::value(SlotId& id);
template void Archive::value(TargetId& id);

bool Archive::fact_value(std::string_view name, FactId fact, double& item) {
    if (hashing()) {
        value(item);
        return true;
    }
    const FactInfo& info = domain()[fact];
    bool held = false;
    field(name, [&] {
        auto form = static_cast<std::uint64_t>(form_of(info));
        value(form);
        double number = item;
        std::string_view label;
        if (form == static_cast<std::uint64_t>(ValueForm::name)) {
            if (!reading()) label = info.values[static_cast<std::size_t>(item)];
            symbol(label);
        } else {
            value(number);
        }
        held = !reading();
        if (held || !require(std::isfinite(number), "a number is infinite")) return;
        const bool same_type = form == static_cast<std::uint64_t>(form_of(info));
        if (const auto fitted = same_type ? fit_value(info, number, label) : std::nullopt) {
            item = *fitted;
            held = true;
        } else {
            missing_.insert((same_type ? "the value " + text::quote(label) : std::string("the old type")) + " of " +
                            text::quote(info.name));
        }
    });
    return held;
}

/// By value and not as packed, since the packing follows the Domain.
void Archive::value(State& item) {
    if (hashing()) {
        for (const std::uint64_t word : item.words()) hasher_.word(word);
        return;
    }
    const auto pass = [&](FactId fact) {
        double number = domain().get(item, fact);
        if (!fact_value("value", fact, number) || !reading()) return;
        if (domain()[fact].kind == FactKind::count) return restore_count(domain(), item, fact, number);
        require(bool(domain().set(item, fact, number)), "a fact has a value that it cannot hold");
    };
    field("facts", [&] {
        const std::span<const FactInfo> facts = domain().facts();
        for (std::size_t index = 0; reading() ? more() : index < facts.size(); ++index) {
            if (!reading() && facts[index].kind != FactKind::stored && facts[index].kind != FactKind::count) continue;
            block([&] {
                FactId fact = reading() ? FactId() : FactId(index);
                (*this)("id", fact);
                if (!fact.valid()) return;
                if (domain()[fact].kind == FactKind::stored || domain()[fact].kind == FactKind::count)
                    return pass(fact);
                missing_.insert("the stored fact " + text::quote(domain()[fact].name));
            });
        }
    });
    by_name<SlotId>("parts", domain().slots().size(), [&](SlotId slot) { pass(domain()[slot].fact); });
}

}  // namespace ploy::detail
