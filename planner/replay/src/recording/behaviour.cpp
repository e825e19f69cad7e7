#include "recording/behaviour.hpp"

#include <algorithm>
#include <concepts>
#include <utility>

#include "ploy/model/key_table.hpp"
#include "recording/format.hpp"
#include "recording/version1.hpp"

namespace ploy::detail::recording {
namespace {

using model::ValueKind;

class ModelWriter {
public:
    explicit ModelWriter(Output& out) : out_(out) {}

    void put(std::monostate /*null*/) {}
    void put(double number) { out_.number(number); }
    void put(const std::string& text) { out_.text(text); }
    void put(const Value& value) { put(value.data()); }
    void put(const Member& member) { put(member.key, member.value); }
    void put(const Numeral& numeral) { put(numeral.digits, numeral.nearest); }
    void put(const model::Component& component) { put(component.kind, component.parameters); }
    void put(const std::string& text, const auto& next) {
        put(text);
        put(next);
    }
    template <std::integral T>
    void put(T whole) {
        out_.count(static_cast<std::uint64_t>(whole));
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
    void put(model::ConstRef value) {
        if (value.kind() == ValueKind::record) return put_keys(value);
        if (value.kind() == ValueKind::choice) return put(value.choice());
        if (!value.holds_items()) return value.visit([this](const auto& plain) { this->put(plain); });
        put(value.size());
        for (std::size_t i = 0; i < value.size(); ++i) {
            if (value.kind() == ValueKind::map) put(value.name(i));
            put(value.item(i));
        }
    }

private:
    void put_keys(model::ConstRef record) {
        for (const model::Key& key : record.table().keys) {
            if (key.shape->kind == ValueKind::version || !record[key].is_given()) continue;
            out_.text(key.name);
            out_.sized([&] { put(record[key]); });
        }
        out_.text("");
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
    void get(std::string& text) {
        const std::string_view letters = in_.text();
        if (allowance_.spend(letters.size() * weight_of_letter, in_)) text = letters;
    }
    void get(Value& value) {
        if (++depth_ > limits::nesting) in_.fail("a value is nested too deeply");
        get(value.data());
        --depth_;
    }
    void get(Member& member) { get(member.key, member.value); }
    void get(Numeral& numeral) { get(numeral.digits, numeral.nearest); }
    void get(model::Component& component) { get(component.kind, component.parameters); }
    void get(std::string& text, auto& next) {
        get(text);
        get(next);
    }
    template <std::integral T>
    void get(T& whole) {
        whole = static_cast<T>(in_.count());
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
    void get(model::Ref value) {
        if (value.kind() == ValueKind::record) return get_keys(value);
        if (value.kind() == ValueKind::choice) return value.choose(choose(value.shape().choices.size()));
        if (!value.holds_items()) return value.visit([this](auto& plain) { this->get(plain); });
        const std::size_t length = value.kind() == ValueKind::optional ? choose(2) : in_.length();
        if (!allowance_.spend(std::uint64_t{length} * value.shape().item_bytes * copies_of_item, in_)) return;
        value.resize(length);
        for (std::size_t i = 0; i < length && in_.ok(); ++i) {
            if (value.kind() == ValueKind::map) get(value.name(i));
            get(value.item(i));
        }
    }

    decltype(Behaviour::part_weights) part_weights;

private:
    // The memory that compiling will take: each letter of an expression may become an instruction.
    static constexpr std::uint64_t weight_of_letter = 16;
    static constexpr std::uint64_t copies_of_item = 3;

    std::size_t choose(std::size_t choices) { return in_.below(choices, "a behaviour holds an unknown choice"); }

    void get_keys(model::Ref record) {
        const std::uint64_t before = allowance_.spent();
        // A key that this library does not know is skipped.
        const auto get_key = [&](std::string_view name) {
            const model::Key* key = record.table().find(name);
            if (key != nullptr && key->shape->kind != ValueKind::version) get(record[*key]);
        };
        if (version_ == 1) {
            std::ranges::for_each(split_names(version1::keys_of(record.table().noun)), get_key);
        } else {
            for (auto name = in_.text(); !name.empty(); name = in_.text()) in_.sized([&] { get_key(name); });
        }
        if (const auto* part = record.as<model::Part>()) part_weights.emplace(part->name, allowance_.spent() - before);
    }

    Input& in_;
    std::uint32_t version_;
    Allowance& allowance_;
    std::size_t depth_ = 0;
};

}  // namespace

void write_behaviour(Output& out, const model::Document& document) { ModelWriter(out).put(model::ref_to(document)); }
void write_build(Output& out, const model::Agent& agent) { ModelWriter(out).put(model::ref_to(agent)); }

Behaviour read_behaviour(Input& in, std::uint32_t version, Allowance& allowance) {
    const std::uint64_t before = allowance.spent();
    Behaviour behaviour;
    allowance.spend(2 * sizeof(Behaviour), in);
    ModelReader reader(in, version, allowance);
    reader.get(model::ref_to(behaviour.document));
    behaviour.weight = allowance.spent() - before;
    behaviour.part_weights = std::move(reader.part_weights);
    return behaviour;
}

model::Agent read_build(Input& in, std::uint32_t version, const Behaviour& behaviour, Allowance& allowance) {
    constexpr std::uint64_t empty_domain = 4096;
    model::Agent agent;
    ModelReader(in, version, allowance).get(model::ref_to(agent));
    allowance.spend(empty_domain + behaviour.weight, in);
    for (const model::Slot& slot : agent.slots) {
        const auto part = slot.part ? behaviour.part_weights.find(*slot.part) : behaviour.part_weights.end();
        if (part != behaviour.part_weights.end()) allowance.spend(part->second, in);
    }
    return agent;
}

}  // namespace ploy::detail::recording
