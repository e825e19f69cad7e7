#include "recording/behaviour.hpp"

#include <algorithm>
#include <concepts>
#include <tuple>
#include <type_traits>
#include <utility>

#include "recording/name_tables.hpp"
#include "recording/version1.hpp"

namespace ploy::detail::recording {
namespace {

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

template <class... T>
struct NamedMembers {
    std::string_view type;
    /// As "name, value".
    std::string_view names;
    std::tuple<T&...> values;
};
template <class... T>
NamedMembers<T...> named_members(std::string_view type, std::string_view names, T&... values) {
    return {type, names, {values...}};
}

// Lists a struct's members under the names that recordings give them, which must not change. The structured binding
// stops the build when the struct gains a member.
#define PLOY_RECORDED(Type, ...)                                \
    auto members_of(Is<model::Type> auto& item) {               \
        auto& [__VA_ARGS__] = item;                             \
        return named_members(#Type, #__VA_ARGS__, __VA_ARGS__); \
    }
PLOY_RECORDED(Notes, description, extras)
PLOY_RECORDED(Component, kind, parameters)
PLOY_RECORDED(Fact, name, type, values, min, max, initial, formula, source, sense, notes)
PLOY_RECORDED(Action, name, cost, preconditions, sustain, effects, target, claim, strategy, duration, cooldown, timeout,
              backoff, max_tries, interruptible, notes)
PLOY_RECORDED(Goal, name, priority, when, conditions, perform, hold, notes)
PLOY_RECORDED(Stat, name, value)
PLOY_RECORDED(PartState, name, above, enables, stats, notes)
PLOY_RECORDED(Part, name, kind, health, states, facts, actions, goals, notes)
PLOY_RECORDED(Slot, name, part, accepts, notes)
PLOY_RECORDED(Agent, name, slots, stats, actions, goals, idle, controller, body, commitment, travel_cost, wait_cost,
              notes)
#undef PLOY_RECORDED

auto members_of(Is<model::Document> auto& item) {
    return named_members("Document", "name, facts, actions, goals, parts, agents", item.name, item.facts, item.actions,
                         item.goals, item.parts, item.agents);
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
    void put(const Member& member) {
        put(member.key);
        put(member.value);
    }
    void put(const Numeral& numeral) {
        put(numeral.digits);
        put(numeral.nearest);
    }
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
    template <Composite T>
    void put(const T& item) {
        const T blank{};
        const auto members = members_of(item);
        const auto defaults = members_of(blank).values;
        const std::vector<std::string_view> names = split_names(members.names);
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (this->put_member(names[Index], std::get<Index>(members.values), std::get<Index>(defaults)), ...);
        }(std::make_index_sequence<std::tuple_size_v<decltype(defaults)>>());
        out_.text("");
    }

private:
    template <class T>
    void put_member(std::string_view name, const T& value, const T& default_value) {
        if (value == default_value) return;
        out_.text(name);
        out_.sized([&] { put(value); });
    }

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
    void get(Member& member) {
        get(member.key);
        get(member.value);
    }
    void get(Numeral& numeral) {
        get(numeral.digits);
        get(numeral.nearest);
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
        items.clear();
        items.reserve(length);
        while (items.size() < length && in_.ok()) get(items.emplace_back());
    }
    template <class... Choices>
    void get(std::variant<Choices...>& choice) {
        const std::size_t chosen = choose(sizeof...(Choices));
        std::size_t index = 0;
        ((index++ == chosen ? get(choice.template emplace<Choices>()) : void()), ...);
    }
    template <Composite T>
    void get(T& item) {
        [[maybe_unused]] const std::uint64_t before = allowance_.spent();
        const auto members = members_of(item);
        const std::vector<std::string_view> names = split_names(members.names);
        // A name that is not among `names` matches no member, and is skipped.
        const auto get_member = [&](std::string_view name) {
            auto own = names.begin();
            std::apply([&](auto&... member) { ((*own++ == name ? this->get(member) : void()), ...); }, members.values);
        };
        if (version_ == 1) {
            std::ranges::for_each(split_names(version1::members_of(members.type)), get_member);
        } else {
            for (auto name = in_.text(); !name.empty(); name = in_.text()) in_.sized([&] { get_member(name); });
        }
        if constexpr (std::same_as<T, model::Part>) part_weights.emplace(item.name, allowance_.spent() - before);
    }

    decltype(Behaviour::part_weights) part_weights;

private:
    // The memory that compiling will take: each letter of an expression may become an instruction.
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
