#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "box.hpp"
#include "ploy/agent/event.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

class Archive;

/// What has happened to one agent. The game sees an event from `publish` until the next `begin_tick`.
class EventQueue {
public:
    explicit EventQueue(std::pmr::memory_resource* memory);

    /// The event's ids are those of `domain`.
    void emit(const Domain& domain, Event event);
    /// `things` is empty, or has one for each step.
    void emit_plan(const Domain& domain, Event event, std::span<const ActionId> steps, std::span<const Thing> things);
    /// Notes why a call was refused. Its event is made in a tick, so that a refused call leaves `published` valid.
    void refuse(std::string reason);
    /// The agent has left this Domain, which the events so far go on referring to.
    void retire(const Domain& domain);

    void begin_tick() {
        if (published_ > 0) drop_published();
        if (refusals_due_) report_refusals();
    }
    void publish() {
        if (refusals_due_) report_refusals();
        if (std::exchange(grown_, false)) published_ = static_cast<std::uint32_t>(events_.size());
    }

    [[nodiscard]] std::pmr::memory_resource* memory() const { return events_.get_allocator().resource(); }
    [[nodiscard]] std::span<const Event> published() const { return {events_.data(), published_}; }
    [[nodiscard]] std::span<const ActionId> steps_of(const Event& event) const;
    [[nodiscard]] std::span<const Thing> things_of(const Event& event) const;
    [[nodiscard]] std::string_view refusal_of(const Event& event) const;
    /// Null if the event is of the present one.
    [[nodiscard]] const Domain* retired_domain_of(const Event& event) const;
    [[nodiscard]] Diagnostics refusals() const;

    /// Only the events that the next tick will report.
    void fields(Archive& archive);

private:
    struct Refusal {
        std::string reason;
        /// Its event is yet to be made.
        bool due = false;
    };
    struct Rare {
        explicit Rare(std::pmr::memory_resource* memory) : refusals(memory), retired(memory), things(memory) {}
        /// A `refused` event holds a position here.
        std::pmr::vector<Refusal> refusals;
        /// Oldest first.
        std::pmr::vector<Domain> retired;
        /// Beside `steps_`, as far as the last plan that has any.
        std::pmr::vector<Thing> things;
    };

    Rare& rare() { return rare_.ensure(memory()); }
    void drop_published();
    void report_refusals();

    std::uint32_t published_ = 0;
    /// Counts the agent's Domains.
    std::uint16_t era_ = 0;
    bool refusals_due_ = false;
    /// There are events to publish. It spares a quiet tick from reading `events_`.
    bool grown_ = false;
    std::pmr::vector<Event> events_;
    std::pmr::vector<ActionId> steps_;
    Box<Rare> rare_;
};

}  // namespace ploy::detail
