// Holds the schema against the loader, with a validator that is not ours: both must accept and refuse the same files.
#include "ploy/json/schema.hpp"

#include <gtest/gtest.h>

#include <set>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "planner/json/full_file.hpp"
#include "ploy/body/builtins.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::json {
namespace {

using Json = nlohmann::json;
using Adapter = valijson::adapters::NlohmannJsonAdapter;

constexpr std::array roles{Role::strategy, Role::sense, Role::target, Role::controller, Role::body, Role::object};

class Judges {
public:
    explicit Judges(const Registry& registry) {
        const Json written = Json::parse(write_value(schema(registry)));
        valijson::SchemaParser(valijson::SchemaParser::kDraft7).populateSchema(Adapter(written), schema_);
    }

    [[nodiscard]] bool schema_accepts(const Json& file) const {
        return valijson::Validator().validate(schema_, Adapter(file), nullptr);
    }

    void expect_agreement(const Json& file, bool loader_accepts) {
        EXPECT_EQ(schema_accepts(file), loader_accepts) << file;
        ++(loader_accepts ? accepted : refused);
    }

    int accepted = 0;
    int refused = 0;

private:
    valijson::Schema schema_;
};

/// A value of every type, and numbers either side of what an int and an id can hold.
const Json& stand_ins() {
    static const Json all = Json::parse(R"([null, true, 0, -1, 1.5, 2147483648, 9007199254740992, "1", [], ["1"], [1],
        [1, 2], [1, 2, 3], [1, 2, 3, 4], {}, {"x": 1}, {"x": "1"}, {"x": []}])");
    return all;
}

bool is_component(const Json& value) {
    return value.is_object() && (value.contains("strategy") || (value.contains("kind") && !value.contains("states")));
}

/// Gives every component the kind `plain`, and no parameters.
void simplify_components(Json& value) {
    if (is_component(value)) {
        value = Json{{value.contains("strategy") ? "strategy" : "kind", "plain"}};
    } else if (value.is_structured()) {
        for (Json& child : value) simplify_components(child);
    }
}

/// Calls `judge` with each wrong or odd form of `value` and of all within it, and leaves it as it was.
void mutate(Json& value, const std::function<void()>& judge) {
    const Json original = value;
    for (const Json& other : stand_ins()) {
        value = other;
        judge();
    }
    value = original;
    if (!value.is_structured() || is_component(value)) return;
    if (value.is_object()) {
        value["unheard_of"] = 1;
        judge();
        for (const auto& member : original.items()) {
            value = original;
            value.erase(member.key());
            judge();
        }
        value = original;
    }
    for (Json& child : value) mutate(child, judge);
}

/// Whether the file can be read, and its numbers are within their keys' ranges.
bool is_well_formed(const Json& text) {
    const File file = read_text(text.dump());
    bool sound = file.coverage == Coverage::complete;
    model::check_ranges(model::ref_to(file.document), {}, [&](const Path&, const std::string&) { sound = false; });
    return sound;
}

TEST(Schema, AcceptsEverySample) {
    const Judges judges(builtin_registry());
    int samples = 0;
    for (const auto& entry : std::filesystem::directory_iterator("samples")) {
        if (!display_name(entry.path()).ends_with(".ploy.json")) continue;
        EXPECT_TRUE(judges.schema_accepts(Json::parse(read_bytes(entry.path()).value()))) << entry.path();
        ++samples;
    }
    EXPECT_GE(samples, 9);
}

TEST(Schema, AgreesWithTheReaderOnEveryKey) {
    Registry registry;
    for (const Role role : roles) registry.add({.role = role, .kind = "plain"});
    Judges judges(registry);
    Json whole = Json::parse(full_file);
    whole["include"] = {"other.ploy.json"};
    simplify_components(whole);
    EXPECT_TRUE(judges.schema_accepts(whole));

    const auto try_part = [&](const std::string& key, const Json& value) {
        Json file{{"ploy", 1}};
        file[key] = value;
        mutate(file, [&] { judges.expect_agreement(file, is_well_formed(file)); });
    };
    // An item at a time, which keeps each of the thousands of files small.
    for (const auto& member : whole.items()) {
        if (!member.value().is_array()) {
            try_part(member.key(), member.value());
            continue;
        }
        for (const Json& item : member.value()) try_part(member.key(), Json::array({item}));
    }
    EXPECT_GT(judges.accepted, 500);
    EXPECT_GT(judges.refused, 2000);
}

class ComponentTrial {
public:
    explicit ComponentTrial(Registry registry) : registry_(std::move(registry)), judges_(registry_) {}

    void run() {
        for (const ComponentSpec& spec : registry_.all()) {
            const Json least = instance(spec);
            Json most = members(spec.parameters, true);
            most.update(least);
            EXPECT_TRUE(judge(spec, least)) << least;
            EXPECT_TRUE(judge(spec, most)) << most;
            EXPECT_FALSE(judge(spec, with(least, "unheard_of", 1)));
            for (const auto& member : least.items()) {
                Json lacking = least;
                lacking.erase(member.key());
                EXPECT_FALSE(judge(spec, lacking));
            }
            if (is_new(std::string(to_string(spec.role)))) try_common_keys(spec, least);
            for (const ParameterSpec& parameter : spec.parameters) {
                try_parameter(parameter, [&](const Json& value) { judge(spec, with(least, parameter.name, value)); });
            }
        }
    }

    [[nodiscard]] const Judges& judges() const { return judges_; }

private:
    static Json with(Json object, std::string_view key, const Json& value) {
        object[std::string(key)] = value;
        return object;
    }

    bool is_new(const std::string& sort) { return tried_.insert(sort).second; }

    void try_common_keys(const ComponentSpec& spec, const Json& least) {
        for (const Json& value : stand_ins()) {
            for (const std::string_view key : {kind_key(spec.role), {"description"}, {"extras"}}) {
                judge(spec, with(least, key, value));
            }
        }
    }

    void try_parameter(const ParameterSpec& spec, const std::function<void(const Json&)>& attempt) {
        const auto attempt_item = [&](const Json& item) { attempt(spec.list ? Json::array({item}) : item); };
        const Json sort{static_cast<int>(spec.type), spec.list, spec.min.has_value(), spec.max.has_value()};
        if (spec.type == ParameterType::record) {
            for (const ParameterSpec& field : spec.fields) {
                try_parameter(field, [&](const Json& value) { attempt_item(with(item(spec), field.name, value)); });
            }
        }
        if (!is_new(sort.dump())) return;
        // Whether a text is a condition or an action's name is beyond a schema.
        const bool needs_meaning = spec.type == ParameterType::condition || spec.type == ParameterType::action;
        for (const Json& value : stand_ins()) {
            if (!needs_meaning || !value.is_string()) attempt_item(value);
        }
        if (spec.list) attempt(item(spec));
        for (const std::optional<double> limit : {spec.min, spec.max}) {
            if (!limit) continue;
            for (const double step : {-1, 0, 1}) attempt_item(number(*limit + step));
        }
        if (spec.type == ParameterType::component) attempt_item(with(item(spec), "unheard_of", 1));
    }

    static Json number(double value) { return Json::parse(write_value(plain_number(value))); }

    [[nodiscard]] Json item(const ParameterSpec& spec) const {
        switch (spec.type) {
            case ParameterType::flag: return true;
            case ParameterType::condition: return "lit";
            case ParameterType::text:
            case ParameterType::action: return "light";
            case ParameterType::choice: return spec.choices.back();
            case ParameterType::point: return {1, 2};
            case ParameterType::record: return members(spec.fields, false);
            case ParameterType::component:
                return instance(*std::ranges::find(registry_.all(), spec.role, &ComponentSpec::role));
            default: return number(spec.min.value_or(spec.max.value_or(1)));
        }
    }

    [[nodiscard]] Json members(std::span<const ParameterSpec> specs, bool optional_too) const {
        Json object = Json::object();
        for (const ParameterSpec& spec : specs) {
            if (spec.required || optional_too) object[spec.name] = spec.list ? Json::array({item(spec)}) : item(spec);
        }
        return object;
    }

    [[nodiscard]] Json instance(const ComponentSpec& spec) const {
        return with(members(spec.parameters, false), kind_key(spec.role), spec.kind);
    }

    /// Puts the component where a file has one of its role, and gives the loader's verdict.
    bool judge(const ComponentSpec& spec, const Json& component) {
        Json file =
            Json::parse(R"({"ploy": 1, "facts": [{"name": "lit", "type": "bool"}], "actions": [{"name": "light"}],
            "agents": [{"name": "a"}]})");
        const bool writes_bool = spec.writes.empty() || spec.writes.front() == model::FactType::boolean;
        switch (spec.role) {
            case Role::strategy: file["actions"][0]["do"] = component; break;
            case Role::target: file["actions"][0]["target"] = component; break;
            case Role::controller: file["agents"][0]["controller"] = component; break;
            case Role::body: file["agents"][0]["body"] = Json::array({component}); break;
            case Role::object: file["scenes"][0] = {{"name", "s"}, {"objects", Json::array({component})}}; break;
            case Role::sense:
                file["facts"][1] = {{"name", "felt"}, {"type", writes_bool ? "bool" : "float"}, {"sense", component}};
                break;
        }
        const bool accepted = !load_text(file.dump(), {}, {.registry = &registry_}).domains.empty();
        judges_.expect_agreement(file, accepted);
        return accepted;
    }

    Registry registry_;
    Judges judges_;
    /// Parameters of one type, and with the same limits present, go through the same code, so one stands for all.
    std::set<std::string> tried_;
};

TEST(Schema, AgreesWithTheLoaderOnEveryComponentAndAGamesOwn) {
    Registry registry = builtin_registry();
    registry.add(
        {.role = Role::strategy,
         .kind = "whistle",
         .parameters = {{.name = "tunes", .type = ParameterType::choice, .list = true, .choices = {"short"}},
                        {.name = "times", .type = ParameterType::integer, .min = 1, .max = 3, .required = true}}});
    ComponentTrial trial(std::move(registry));
    trial.run();
    EXPECT_GT(trial.judges().accepted, 200);
    EXPECT_GT(trial.judges().refused, 400);
}

TEST(Schema, CarriesEachParametersHelpUnitAndDefault) {
    Registry registry;
    registry.add({.role = Role::sense,
                  .kind = "smell",
                  .help = "Finds food.",
                  .parameters = {{.name = "reach", .help = "How far.", .unit = "m", .fallback = 20}}});
    const Value made = schema(registry);
    const Value& keys = made["definitions"]["sense"]["allOf"].items().at(0)["then"]["properties"];
    EXPECT_EQ(keys["kind"]["description"].text(), "Finds food.");
    EXPECT_EQ(keys["reach"]["description"].text(), "How far. Unit: m");
    EXPECT_EQ(keys["reach"]["default"], Value(20));
}

}  // namespace
}  // namespace ploy::json
