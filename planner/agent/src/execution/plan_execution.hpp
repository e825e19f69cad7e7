#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "box.hpp"
#include "execution/plan_step.hpp"
#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/event.hpp"

namespace ploy::detail {

/// The plan that an agent follows, and how far it has got.
class PlanExecution {
public:
    PlanExecution(const Domain& domain, std::pmr::memory_resource* memory) : steps_(memory) {
        // Room for a long plan, so that few agents ever grow it.
        constexpr std::size_t long_plan = 12;
        if (std::ranges::any_of(domain.actions(), [](const ActionInfo& action) { return !action.effects.empty(); }))
            steps_.reserve(long_plan);
    }

    [[nodiscard]] bool empty() const { return steps_.empty(); }
    /// Those that remain, beginning with the one that is running or waiting.
    [[nodiscard]] std::span<const ActionId> steps() const { return steps_; }
    [[nodiscard]] std::span<const ActionId> steps_to_come() const { return steps().subspan(started() ? 1 : 0); }
    /// One for each step, or empty.
    [[nodiscard]] std::span<const Thing> things() const {
        return things_ ? std::span<const Thing>(*things_) : std::span<const Thing>();
    }
    [[nodiscard]] std::size_t size() const { return steps_.size(); }
    [[nodiscard]] ThingAction operator[](std::size_t index) const {
        return {steps_[index], things().empty() ? Thing::none : things()[index]};
    }
    [[nodiscard]] ThingAction front() const { return (*this)[0]; }
    /// The position of the first such step that is to come, or else `size`.
    [[nodiscard]] std::size_t find(const ThingAction& step) const {
        std::size_t index = started_ ? 1 : 0;
        while (index < size() && (*this)[index] != step) ++index;
        return index;
    }
    /// Writes the steps with their things into `room`, and gives that.
    std::span<const ThingAction> list(std::pmr::vector<ThingAction>& room) const {
        room.clear();
        for (std::size_t i = 0; i < steps_.size(); ++i) room.push_back((*this)[i]);
        return room;
    }
    /// Whether the steps have changed since `take_change`.
    [[nodiscard]] bool has_changed() const { return changed_; }
    bool take_change() { return std::exchange(changed_, false); }
    /// Whether the running action is the first step.
    [[nodiscard]] bool started() const { return started_; }
    /// That action heads the plan only because it was locked when the goal changed.
    [[nodiscard]] bool borrowed() const { return borrowed_; }
    /// Whether it reached its goal when it was last checked.
    [[nodiscard]] bool works() const { return works_; }
    /// An action that could serve the goal was cooling when it was chosen, so the choice ages.
    [[nodiscard]] bool weighed_waits() const { return weighed_waits_; }
    [[nodiscard]] bool approximate() const { return approximate_; }
    /// Whether it is new, and has had no `plan` event.
    [[nodiscard]] bool unannounced() const { return unannounced_; }

    /// `running` is the running action, if any.
    void adopt(std::span<const ThingAction> steps, const ThingAction& running) {
        const bool has_things =
            std::ranges::any_of(steps, [](const ThingAction& one) { return one.thing != Thing::none; });
        steps_.clear();
        if (things_) things_->clear();
        for (const auto& [action, thing] : steps) {
            steps_.emplace_back(action);
            if (has_things) things_.ensure(steps_.memory()).emplace_back(thing);
        }
        changed_ = true;
        started_ = steps.front() == running;
        unannounced_ = true;
    }
    /// A search has found none better.
    void confirm(bool weighed_waits, bool approximate) {
        approximate_ = approximate;
        set_works(true);
        weighed_waits_ = weighed_waits;
    }
    void set_works(bool works) { works_ = works; }
    void set_borrowed(bool borrowed) { borrowed_ = borrowed; }
    void note_announced() { unannounced_ = false; }
    /// Another action has started, which is the first step or has nothing to do with the plan.
    void note_run_started(bool is_first_step) {
        started_ = is_first_step;
        borrowed_ = false;
    }
    void note_step_finished() {
        started_ = false;
        erase(0);
    }
    /// For a step that has started early.
    void remove_step(const ThingAction& step) {
        if (const std::size_t index = find(step); index < size()) erase(index);
    }
    void keep_only_first_step() { cut_to(1); }
    void clear() {
        cut_to(0);
        set_works(false);
        started_ = false;
        weighed_waits_ = false;
        approximate_ = false;
        unannounced_ = false;
    }

    /// The goal was given up, and this is the cause for cancelling its action.
    void set_cancel_cause(Cause cause) { cancel_cause_ = cause; }
    /// That cause, once, and otherwise `replaced`.
    Cause take_cancel_cause() { return std::exchange(cancel_cause_, Cause::replaced); }

    /// What is left of a plan that has lost a step keeps the running action going until a search has answered.
    void fields(Archive& archive) {
        archive("steps", steps_);
        if (archive.reading() || !things().empty())
            archive.field("things", [&] { archive.value(things_.ensure(steps_.memory())); });
        archive("works", works_);
        archive("started", started_);
        archive("borrowed", borrowed_);
        archive("weighed_waits", weighed_waits_);
        if (archive.reading() || approximate_) archive("approximate", approximate_);
        archive("unannounced", unannounced_);
        archive.choice("cancel_cause", cancel_cause_,
                       {Cause::replaced, Cause::goal_met, Cause::goal_dropped, Cause::outbid});
        if (!archive.reading()) return;
        if (!things().empty()) things_->resize(steps_.size(), Thing::none);
        for (std::size_t index = 0; index < things().size(); ++index) {
            if (!may_choose_thing(archive.domain(), steps_[index])) (*things_)[index] = Thing::none;
        }
        cut_to(static_cast<std::size_t>(std::ranges::find(steps_, ActionId()) - steps_.begin()));
        started_ = started_ && !empty();
    }

private:
    void cut_to(std::size_t size) {
        changed_ = changed_ || size != steps_.size();
        steps_.resize(size);
        if (things_) things_->resize(std::min(things_->size(), size));
    }
    void erase(std::size_t index) {
        steps_.erase(index);
        if (!things().empty()) things_->erase(index);
        changed_ = true;
    }

    bool changed_ = false;
    bool works_ = false;
    bool started_ = false;
    bool borrowed_ = false;
    bool weighed_waits_ = false;
    bool approximate_ = false;
    bool unannounced_ = false;
    Cause cancel_cause_ = Cause::replaced;
    SmallVector<ActionId, 1> steps_;
    Box<SmallVector<Thing, 4>> things_;
};

}  // namespace ploy::detail
