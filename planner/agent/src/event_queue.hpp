#pragma once

#include <cstdint>
#include <memory_resource>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "box.hpp"
#include "ploy/agent/event.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

class Archive;

struct EventList {
    explicit EventList(std::pmr::memory_resource* memory) : events(memory), steps(memory) {}

    // Room for a busy tick and a long plan, so that few ever grow.
    SmallVector<Event, 6> events;
    SmallVector<ActionId, 12> steps;
    /// Its agent has events between ticks, when there is no pool to take one from.
    bool is_kept = false;
};

/// Lists that no agent is using. In most ticks an agent has no events, and a list is as large as all the rest of it.
/// Any thread may take and give.
class EventPool {
public:
    explicit EventPool(std::pmr::memory_resource* memory) : spare_(memory) {}

    /// Between ticks.
    void serve(std::size_t agents) { most_spare_ = std::max<std::size_t>(1024, agents / 16); }
    [[nodiscard]] Box<EventList> take();
    /// Leaves one of another memory resource with its agent.
    void give(Box<EventList>& list);

private:
    std::mutex mutex_;
    std::pmr::vector<Box<EventList>> spare_;
    std::size_t most_spare_ = 0;
};

/// What has happened to one agent. The game sees an event from `publish` until the next `begin_tick`.
class EventQueue {
public:
    explicit EventQueue(std::pmr::memory_resource* memory) : memory_(memory) {}
    EventQueue(const EventQueue&) = delete;
    EventQueue& operator=(const EventQueue& other);
    ~EventQueue() = default;

    /// Gives it a list of its own for good.
    void keep_list() { list_.ensure(memory_).is_kept = true; }
    /// From where it takes a list until this is called with null.
    void borrow_from(EventPool* pool) { pool_ = pool; }

    /// The event's ids are those of `domain`.
    void emit(const Domain& domain, Event event);
    /// `things` is empty, or has one for each step.
    void emit_plan(const Domain& domain, Event event, std::span<const ActionId> steps, std::span<const Thing> things);
    /// Notes why a call was refused. Its event is made in a tick, so that a refused call leaves `published` valid.
    void refuse(std::string reason);
    /// The agent has left this Domain, which the events so far go on referring to.
    void retire(const Domain& domain);

    /// Whether `begin_tick` or `publish` has anything to do.
    [[nodiscard]] bool has_any() const { return published_ > 0 || refusals_due_ || grown_; }
    void begin_tick() {
        if (published_ > 0) drop_published();
        if (refusals_due_) report_refusals();
    }
    void publish() {
        if (refusals_due_) report_refusals();
        if (std::exchange(grown_, false)) published_ = static_cast<std::uint32_t>(list_->events.size());
    }

    [[nodiscard]] std::pmr::memory_resource* memory() const { return memory_; }
    [[nodiscard]] std::span<const Event> published() const {
        return {published_ > 0 ? list_->events.data() : nullptr, published_};
    }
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
        /// Beside the list's `steps`, as far as the last plan that has any.
        std::pmr::vector<Thing> things;
    };

    Rare& rare() { return rare_.ensure(memory()); }
    [[nodiscard]] EventList& list();
    void drop_published();
    void drop_unused_rare();
    void report_refusals();

    std::uint32_t published_ = 0;
    /// Counts the agent's Domains.
    std::uint16_t era_ = 0;
    bool refusals_due_ = false;
    /// There are events to publish. It spares a quiet tick from reading `list_`.
    bool grown_ = false;
    EventPool* pool_ = nullptr;
    std::pmr::memory_resource* memory_;
    Box<EventList> list_;
    Box<Rare> rare_;
};

}  // namespace ploy::detail
