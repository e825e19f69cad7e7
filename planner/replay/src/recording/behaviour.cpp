#include "recording/behaviour.hpp"

#include <concepts>
#include <tuple>
#include <type_traits>

namespace ploy::detail::recording {
namespace {

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

/// A member that recordings have from this version on.
template <std::uint32_t Version, class T>
struct Since {
    T& member;
};
template <std::uint32_t Version, class T>
Since<Version, T> since(T& member) {
    return {member};
}

// Each struct's members in the order of the format. Binding them by count stops the build when one is added.
auto members_of(Is<Member> auto& item) {
    auto& [key, value] = item;
    return std::tie(key, value);
}
auto members_of(Is<Numeral> auto& item) {
    auto& [digits, nearest] = item;
    return std::tie(digits, nearest);
}
auto members_of(Is<model::Notes> auto& item) {
    auto& [description, extras] = item;
    return std::tie(description, extras);
}
auto members_of(Is<model::Component> auto& item) {
    auto& [kind, parameters] = item;
    return std::tie(kind, parameters);
}
auto members_of(Is<model::Fact> auto& item) {
    auto& [name, type, values, min, max, initial, formula, source, sense, notes] = item;
    return std::tie(name, type, values, min, max, initial, formula, source, sense, notes);
}
auto members_of(Is<model::Action> auto& item) {
    auto& [name, cost, preconditions, sustain, effects, target, claim, strategy, duration, cooldown, timeout, backoff,
           max_tries, interruptible, notes] = item;
    return std::tie(name, cost, preconditions, sustain, effects, target, claim, strategy, duration, cooldown, timeout,
                    backoff, max_tries, interruptible, notes);
}
auto members_of(Is<model::Goal> auto& item) {
    auto& [name, priority, when, conditions, perform, hold, notes] = item;
    return std::tie(name, priority, when, conditions, perform, hold, notes);
}
auto members_of(Is<model::Stat> auto& item) {
    auto& [name, value] = item;
    return std::tie(name, value);
}
auto members_of(Is<model::PartState> auto& item) {
    auto& [name, above, enables, stats, notes] = item;
    return std::tie(name, above, enables, stats, notes);
}
auto members_of(Is<model::Part> auto& item) {
    auto& [name, kind, health, states, facts, actions, goals, notes] = item;
    return std::tie(name, kind, health, states, facts, actions, goals, notes);
}
auto members_of(Is<model::Slot> auto& item) {
    auto& [name, part, accepts, notes] = item;
    return std::tie(name, part, accepts, notes);
}
auto members_of(Is<model::Agent> auto& item) {
    auto& [name, slots, stats, actions, goals, idle, controller, body, commitment, travel_cost, wait_cost, notes] =
        item;
    return std::tuple_cat(
        std::tie(name, slots, stats, actions, goals, idle, controller, body, commitment, travel_cost, notes),
        std::tuple(since<2>(wait_cost)));
}
auto members_of(Is<model::Document> auto& item) {
    return std::tie(item.name, item.facts, item.actions, item.goals, item.parts, item.agents);
}

template <class T>
concept Composite = requires(T& item) { members_of(item); };

class ModelWriter {
public:
    explicit ModelWriter(Output& out) : out_(out) {}

    void put(std::monostate /*null*/) {}
    void put(double number) { out_.number(number); }
    void put(const std::string& text) { out_.text(text); }
    void put(const Value& value) { put(value.data()); }
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void put(T whole) {
        out_.count(static_cast<std::uint64_t>(whole));
    }
    template <class T>
    void put(const std::optional<T>& item) {
        put(item.has_value());
        if (item) put(*item);
    }
    template <class T>
    void put(const std::vector<T>& items) {
        put(items.size());
        for (const T& item : items) put(item);
    }
    template <class... Choices>
    void put(const std::variant<Choices...>& choice) {
        put(choice.index());
        std::visit([this](const auto& chosen) { this->put(chosen); }, choice);
    }
    template <std::uint32_t Version, class T>
    void put(Since<Version, T> added) {
        put(added.member);
    }
    template <Composite T>
    void put(const T& item) {
        std::apply([this](const auto&... member) { (this->put(member), ...); }, members_of(item));
    }

private:
    Output& out_;
};

class ModelReader {
public:
    ModelReader(Input& in, std::uint32_t version, Allowance& allowance)
        : in_(in), version_(version), allowance_(allowance) {}

    void get(std::monostate& /*null*/) {}
    void get(double& number) { number = in_.number(); }
    void get(bool& flag) { flag = choose(2) == 1; }
    void get(model::FactType& type) { type = static_cast<model::FactType>(choose(4)); }
    void get(model::FactSource& source) { source = static_cast<model::FactSource>(choose(3)); }
    void get(std::string& text) {
        const std::string_view letters = in_.text();
        if (allowance_.spend(letters.size() * weight_of_letter, in_)) text = letters;
    }
    void get(Value& value) {
        if (++depth_ > limits::nesting) in_.fail("a value is nested too deeply");
        get(value.data());
        --depth_;
    }
    template <std::integral T>
    void get(T& whole) {
        whole = static_cast<T>(in_.count());
    }
    template <class T>
    void get(std::optional<T>& item) {
        if (choose(2) == 1) get(item.emplace());
    }
    template <class T>
    void get(std::vector<T>& items) {
        const std::size_t length = in_.length();
        if (!allowance_.spend(std::uint64_t{length} * sizeof(T) * copies_of_item, in_)) return;
        items.reserve(length);
        while (items.size() < length && in_.ok()) get(items.emplace_back());
    }
    template <class... Choices>
    void get(std::variant<Choices...>& choice) {
        const std::size_t chosen = choose(sizeof...(Choices));
        std::size_t index = 0;
        ((index++ == chosen ? get(choice.template emplace<Choices>()) : void()), ...);
    }
    template <std::uint32_t Version, class T>
    void get(Since<Version, T> added) {
        if (version_ >= Version) get(added.member);
    }
    template <Composite T>
    void get(T& item) {
        [[maybe_unused]] const std::uint64_t before = allowance_.spent();
        std::apply([this](auto&&... member) { (this->get(member), ...); }, members_of(item));
        if constexpr (std::same_as<T, model::Part>) part_weights.emplace(item.name, allowance_.spent() - before);
    }

    decltype(Behaviour::part_weights) part_weights;

private:
    // Items are weighed as they will be once compiled, when a letter of an expression may become an instruction.
    static constexpr std::uint64_t weight_of_letter = 16;
    static constexpr std::uint64_t copies_of_item = 3;

    std::size_t choose(std::size_t choices) { return in_.below(choices, "a behaviour holds an unknown choice"); }

    Input& in_;
    std::uint32_t version_;
    Allowance& allowance_;
    std::size_t depth_ = 0;
};

}  // namespace

void write_behaviour(Output& out, const model::Document& document) { ModelWriter(out).put(document); }
void write_build(Output& out, const model::Agent& agent) { ModelWriter(out).put(agent); }

Behaviour read_behaviour(Input& in, std::uint32_t version, Allowance& allowance) {
    const std::uint64_t before = allowance.spent();
    Behaviour behaviour;
    allowance.spend(2 * sizeof(Behaviour), in);
    ModelReader reader(in, version, allowance);
    reader.get(behaviour.document);
    behaviour.weight = allowance.spent() - before;
    behaviour.part_weights = std::move(reader.part_weights);
    return behaviour;
}

model::Agent read_build(Input& in, std::uint32_t version, const Behaviour& behaviour, Allowance& allowance) {
    constexpr std::uint64_t empty_domain = 4096;
    model::Agent agent;
    ModelReader(in, version, allowance).get(agent);
    allowance.spend(empty_domain + behaviour.weight, in);
    for (const model::Slot& slot : agent.slots) {
        const auto part = slot.part ? behaviour.part_weights.find(*slot.part) : behaviour.part_weights.end();
        if (part != behaviour.part_weights.end()) allowance.spend(part->second, in);
    }
    return agent;
}

}  // namespace ploy::detail::recording
