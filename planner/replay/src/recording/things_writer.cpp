#include "recording/things_writer.hpp"

#include <algorithm>

namespace ploy::detail::recording {

void ThingsWriter::write(EntryWriter& entries, const Things& things) {
    const ThingsData& now = things.data();
    if (domain_ != now.domain) {
        const std::size_t build = entries.build_of(now.domain);
        if (!domain_ || build != build_) start_afresh(things, build);
        domain_ = now.domain;
    }
    compare(now);
    // A reader orders things as it adds them, so one that comes back from the past, as on rewinding, cannot be added.
    if (!added_.empty() && added_.front().key.order < next_order_) {
        start_afresh(things, build_);
        compare(now);
    }
    write_removed();
    write_added(now);
    write_moved();
    write_facts(now.domain);
    write_status(now);
    for (std::size_t type = 0; type < trees_.size(); ++type) trees_[type] = now.shelves[type].tree;
    next_order_ = now.next_order;
}

void ThingsWriter::start_afresh(const Things& things, std::size_t build) {
    build_ = build;
    trees_.assign(things.data().shelves.size(), ThingTree());
    next_order_ = 0;
    names_.clear();
    supplied_.clear();
    old_state_ = new_state_ = things.domain().initial_state();
    tick_.body().count(build);
    tick_.add(RecordKind::things);
}

void ThingsWriter::list(const Node* node, const Item& blank, std::vector<Item>& items) {
    if (!node) return;
    list(node->low.get(), blank, items);
    list(node->high.get(), blank, items);
    const std::size_t width = blank.words.size();
    for (std::size_t index = 0; index < node->entries.size(); ++index) {
        const ThingEntry& entry = node->entries[index];
        items.push_back({entry.thing, blank.type, entry.key, StateView(node->words).subspan(index * width, width)});
    }
}

void ThingsWriter::compare(const Node* before, const Node* after, const Item& blank) {
    if (before == after) return;
    if (before && after && before->low && after->low) {
        compare(before->low.get(), after->low.get(), blank);
        compare(before->high.get(), after->high.get(), blank);
        return;
    }
    list(before, blank, before_);
    list(after, blank, after_);
}

bool ThingsWriter::is_same(const Item& before, const Item& after, const ThingsData& now) const {
    if (before.thing != after.thing || before.type != after.type || before.key.order != after.key.order) return false;
    const auto name = names_.find(after.thing);
    return now.find(after.thing)->name == (name == names_.end() ? std::string_view() : name->second);
}

void ThingsWriter::compare(const ThingsData& now) {
    before_.clear();
    after_.clear();
    removed_.clear();
    added_.clear();
    kept_.clear();
    const auto blank = [&](std::size_t type) {
        const ThingTypeInfo& info = now.domain.thing_types()[type];
        return Item{.type = type, .words = now.domain.initial_state().words().subspan(info.first_word, info.words)};
    };
    for (std::size_t type = 0; type < trees_.size(); ++type)
        compare(trees_[type].root(), now.shelves[type].tree.root(), blank(type));
    std::ranges::sort(before_, {}, &Item::thing);
    std::ranges::sort(after_, {}, &Item::thing);
    auto old = before_.begin();
    for (const Item& item : after_) {
        while (old != before_.end() && old->thing < item.thing) removed_.push_back((old++)->thing);
        if (old != before_.end() && is_same(*old, item, now)) {
            kept_.emplace_back(*old++, item);
            continue;
        }
        added_.push_back(item);
        kept_.emplace_back(Item{item.thing, item.type, item.key, blank(item.type).words}, item);
    }
    for (; old != before_.end(); ++old) removed_.push_back(old->thing);
    std::ranges::sort(added_, {}, [](const Item& item) { return item.key.order; });
}

void ThingsWriter::end_list(RecordKind kind) {
    if (tick_.body().size() == 0) return;
    tick_.body().count(0);
    tick_.add(kind);
}

void ThingsWriter::write_removed() {
    HandleSteps handles;
    for (const Thing thing : removed_) {
        handles.write(tick_.body(), thing);
        names_.erase(thing);
    }
    end_list(RecordKind::things_removed);
}

void ThingsWriter::write_added(const ThingsData& now) {
    Output& out = tick_.body();
    HandleSteps handles;
    for (const Item& item : added_) {
        const std::string& name = now.find(item.thing)->name;
        handles.write(out, item.thing);
        out.count(item.type);
        for (const double coordinate : item.key.position) out.number(coordinate);
        out.text(name);
        if (!name.empty()) names_.try_emplace(item.thing, name);
    }
    end_list(RecordKind::things_added);
}

void ThingsWriter::write_moved() {
    HandleSteps handles;
    for (const auto& [before, after] : kept_) {
        if (before.key.position == after.key.position) continue;
        handles.write(tick_.body(), after.thing);
        for (const double coordinate : after.key.position) tick_.body().number(coordinate);
    }
    end_list(RecordKind::things_moved);
}

void ThingsWriter::write_facts(const Domain& domain) {
    Output& out = tick_.body();
    HandleSteps handles;
    for (const auto& [before, after] : kept_) {
        if (std::ranges::equal(before.words, after.words)) continue;
        const ThingTypeInfo& type = domain.thing_types()[after.type];
        std::ranges::copy(before.words, old_state_.words().subspan(type.first_word).begin());
        std::ranges::copy(after.words, new_state_.words().subspan(type.first_word).begin());
        handles.write(out, after.thing);
        for (const FactId fact : type.facts) {
            if (!domain[fact].writable() || domain.get(new_state_, fact) == domain.get(old_state_, fact)) continue;
            out.id(fact);
            out.number(domain.get(new_state_, fact));
        }
        out.count(0);
    }
    end_list(RecordKind::things_facts);
}

void ThingsWriter::write_status(const ThingsData& now) {
    if (is_straight_ == now.distances.is_straight() &&
        std::ranges::equal(supplied_, now.shelves, {}, {}, &ThingShelf::supplied)) {
        return;
    }
    is_straight_ = now.distances.is_straight();
    supplied_.clear();
    tick_.body().count(is_straight_ ? 0 : 1);
    for (const ThingShelf& shelf : now.shelves) {
        supplied_.push_back(shelf.supplied);
        if (shelf.supplied) tick_.body().count(supplied_.size());
    }
    end_list(RecordKind::things_status);
}

}  // namespace ploy::detail::recording
