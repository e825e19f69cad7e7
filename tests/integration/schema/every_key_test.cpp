// Tries each row of the table of keys on all that should follow it. tests/editor/forms_test.cpp does so for the forms.
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "all_keys.hpp"
#include "planner/json/full_file.hpp"
#include "ploy/body/builtins.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/schema.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/references.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::test {
namespace {

using Tree = nlohmann::ordered_json;
using model::Key;
using model::KeyTable;
using model::Refers;
using model::ValueKind;

/// Has an object of every table.
const Tree& small_file() {
    static const Tree file = Tree::parse(R"({"ploy": 1,
        "facts": [{"name": "mode", "type": "enum", "values": ["calm", "wild"]}, {"name": "ammo", "type": "int"},
                  {"name": "spare", "type": "int"}],
        "actions": [{"name": "walk"}], "goals": [{"name": "win", "conditions": ["ammo > 0"]}],
        "parts": [{"name": "gun", "kind": "arm", "states": [{"name": "ok"}], "actions": [{"name": "fire"}]}],
        "agents": [{"name": "bot", "slots": [{"name": "hand", "part": "gun"}], "perception": {}}],
        "curves": [{"name": "ramp", "points": [[0, 0]]}],
        "scenes": [{"name": "yard", "spawns": [{"name": "red"}], "things": [{"name": "north", "type": "mine"}],
                    "objects": [{"kind": "wall", "name": "door", "points": [[5, 0], [5, 1]]}],
                    "events": [{"tick": 1, "agent": "red"}, {"tick": 2, "thing": "north", "leave": true},
                               {"tick": 3, "noise": {"position": [0, 0], "loudness": 1}}]}],
        "lists": [{"name": "items", "values": ["log"]}],
        "thing_types": [{"name": "mine", "facts": [{"name": "mode", "type": "enum", "values": ["calm", "wild"]},
                                                   {"name": "open", "type": "bool"}]}],
        "checks": [{"name": "plans", "expect": {}},
                   {"name": "runs", "scene": "yard",
                    "asserts": [{"agent": "red", "is": "winner"}, {"agent": "red", "at": [0, 0]}]}]})");
    return file;
}

struct Example {
    const char* text;
    /// What the text uses, if that can be renamed.
    const char* definition = nullptr;
    /// What it uses instead in a scene's thing.
    const char* of_thing = nullptr;
};

Example example_of(Refers refers) {
    switch (refers) {
        case Refers::nothing:
        case Refers::definition:
        case Refers::stat: return {"fresh"};
        case Refers::part_kind: return {"arm"};
        case Refers::thing_type: return {"mine", "/thing_types/0"};
        case Refers::thing: return {"north", "/scenes/0/things/0"};
        case Refers::object: return {"door", "/scenes/0/objects/0"};
        case Refers::value_list: return {"items", "/lists/0"};
        case Refers::expression: return {"ammo + 1", "/facts/1"};
        case Refers::condition: return {"ammo > 1", "/facts/1"};
        case Refers::effect: return {"ammo = 2", "/facts/1"};
        case Refers::fact: return {"mode", "/facts/0", "/thing_types/0/facts/0"};
        case Refers::value: return {"wild", "/facts/0/values/1", "/thing_types/0/facts/0/values/1"};
        case Refers::action:
        case Refers::shared_action:
        case Refers::action_or_goal: return {"walk", "/actions/0"};
        case Refers::goal:
        case Refers::shared_goal:
        case Refers::shared_action_or_goal: return {"win", "/goals/0"};
        case Refers::own_action_or_goal: return {"fire", "/parts/0/actions/0"};
        case Refers::slot: return {"hand", "/agents/0/slots/0"};
        case Refers::part: return {"gun", "/parts/0"};
        case Refers::agent: return {"bot", "/agents/0"};
        case Refers::scene: return {"yard", "/scenes/0"};
        case Refers::spawn: return {"red", "/scenes/0/spawns/0"};
    }
    return {""};
}

/// Makes a value for a key: a sound one, but for what is set here.
struct Sampler {
    /// Names of this sort are ones that the file lacks.
    std::optional<Refers> unknown;
    std::optional<double> number;

    [[nodiscard]] Tree of(const Key& key) const { return of(*key.shape, key, key.refers); }

    [[nodiscard]] std::string name(Refers refers) const {
        if (refers != unknown) return example_of(refers).text;
        return refers == Refers::effect ? "nosuch = 1" : "nosuch";
    }

    [[nodiscard]] Tree of(const model::Shape& shape, const Key& key, Refers refers) const {
        switch (shape.kind) {
            case ValueKind::flag: return true;
            case ValueKind::int32:
            case ValueKind::int64: return static_cast<int>(number.value_or(2));
            case ValueKind::number: return number.value_or(0.5);
            case ValueKind::text:
            case ValueKind::quantity:
            case ValueKind::literal: return name(refers);
            case ValueKind::data: return {{"any", "thing"}};
            case ValueKind::component: return {{std::string(kind_key(key.role)), "nosuch"}};
            case ValueKind::choice: return std::string(shape.choices.back());
            case ValueKind::version: return model::format_version;
            case ValueKind::record: return least(shape.table());
            case ValueKind::optional: return of(*shape.item, key, refers);
            case ValueKind::list: return shape.is_point() ? Tree{1, 2} : Tree::array({of(*shape.item, key, refers)});
            case ValueKind::map: return Tree::object({{name(refers), of(*shape.item, key, key.values)}});
        }
        return {};
    }

    [[nodiscard]] Tree least(const KeyTable& table) const {
        Tree object = Tree::object();
        for (const Key& key : table.keys) {
            if (key.required || !key.required_without.empty()) object[std::string(key.name)] = of(key);
        }
        return object;
    }
};

Path path_from(std::string_view pointer) {
    Path path;
    for (std::size_t at = 1; at < pointer.size(); at = std::min(pointer.find('/', at), pointer.size()) + 1) {
        path = path / pointer.substr(at, pointer.find('/', at) - at);
    }
    return path;
}

class EveryKey : public testing::Test {
protected:
    EveryKey() { find_objects(small_file(), model::shape_of<model::Document>(), {}); }

    /// Expects `holds(key, its path)` of each row that `applies`, in at least one object of its table.
    void expect_of_rows(const std::function<bool(const Key&)>& applies, int least_rows,
                        const std::function<bool(const Key&, const Path&)>& holds) {
        int rows = 0;
        for (const KeyTable* table : all_tables()) {
            for (const Key& key : table->keys) {
                if (!applies(key)) continue;
                ++rows;
                EXPECT_TRUE(
                    std::ranges::any_of(objects_[table], [&](const Path& one) { return holds(key, one / key.name); }))
                    << key.name << " of " << table->noun;
            }
        }
        EXPECT_GE(rows, least_rows);
    }
    static bool any_row(const Key& /*key*/) { return true; }

    static json::File read_with(const Key& key, const Path& path, const Tree& value) {
        Tree file = small_file();
        if (key.group == model::KeyGroup::subject) file[Tree::json_pointer(path.parent().pointer())].erase("is");
        file[Tree::json_pointer(path.pointer())] = value;
        return json::read_text(file.dump());
    }

    /// Whether validation, or else loading the scenes, says these words about the key.
    bool is_reported(const Key& key, const Path& path, const Tree& value, std::string_view words) const {
        const model::Document document = read_with(key, path, value).document;
        Diagnostics faults = validate(document, {.registry = &registry}).diagnostics;
        if (!has_errors(faults)) std::ranges::move(check_simulation(document), std::back_inserter(faults));
        return std::ranges::any_of(faults, [&](const Diagnostic& fault) {
            return path.contains(fault.path) && fault.message.find(words) != std::string::npos;
        });
    }

    Registry registry = builtin_registry();

private:
    void find_objects(const Tree& value, const model::Shape& shape, const Path& path) {
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) find_objects(value[i], shape, path / i);
        if (!value.is_object() || shape.kind != ValueKind::record) return;
        objects_[&shape.table()].push_back(path);
        for (const auto& member : value.items()) {
            find_objects(member.value(), innermost_of(*shape.table().find(member.key())->shape), path / member.key());
        }
    }

    std::map<const KeyTable*, std::vector<Path>> objects_;
};

TEST_F(EveryKey, HasItsOwnNameAndMemberAndASoundRow) {
    for (const KeyTable* table : all_tables()) {
        EXPECT_LE(table->keys.size(), KeyTable::most_keys);
        for (const Key& key : table->keys) {
            SCOPED_TRACE(key.name);
            const auto shares_member = [&](const Key& other) {
                return other.offset == key.offset && other.shape == key.shape;
            };
            EXPECT_EQ(std::ranges::count(table->names, key.name), 1);
            EXPECT_EQ(std::ranges::count_if(table->keys, shares_member), 1);
            EXPECT_TRUE(key.help.ends_with('.'));
            EXPECT_TRUE(!key.fallback.is_number() || key.range.contains(key.fallback.number()));
            const ValueKind kind = key.shape->innermost;
            EXPECT_TRUE(!key.range.is_limited() || (kind >= ValueKind::int32 && kind <= ValueKind::number));
        }
    }
}

TEST_F(EveryKey, IsInTheFullFile) {
    std::set<std::string> used{"include of a Ploy file"};
    const auto note = [&](const auto& self, const Tree& value, const model::Shape& shape) -> void {
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) self(self, value[i], shape);
        if (!value.is_object() || shape.kind != ValueKind::record) return;
        for (const auto& member : value.items()) {
            used.insert(member.key() + " of " + std::string(shape.table().noun));
            self(self, member.value(), innermost_of(*shape.table().find(member.key())->shape));
        }
    };
    note(note, Tree::parse(json::full_file), model::shape_of<model::Document>());
    for (const KeyTable* table : all_tables()) {
        for (const Key& key : table->keys) {
            const std::string row = std::string(key.name) + " of " + std::string(table->noun);
            EXPECT_TRUE(key.name == "description" || key.name == "extras" || used.contains(row)) << row;
        }
    }
}

TEST_F(EveryKey, IsReadAndWrittenBack) {
    expect_of_rows(any_row, 130, [](const Key& key, const Path& path) {
        const Tree value = Sampler().of(key);
        const json::File file = read_with(key, path, value);
        const Tree written = Tree::parse(json::write_text(file.document));
        return file.diagnostics.empty() && written.value(Tree::json_pointer(path.pointer()), Tree()) == value;
    });
}

TEST_F(EveryKey, IsRefusedWithTheWrongType) {
    const auto has_a_type = [](const Key& key) { return key.shape->innermost != ValueKind::data; };
    expect_of_rows(has_a_type, 115, [](const Key& key, const Path& path) {
        const Diagnostics faults = read_with(key, path, nullptr).diagnostics;
        return !faults.empty() && faults.front().path == path;
    });
}

TEST_F(EveryKey, IsInTheSchemaWithItsHelpAndDefault) {
    const Value schema = json::schema(registry);
    const auto describes = [](const Value& object, const KeyTable& table) {
        return std::ranges::equal(object["properties"].members(), table.keys, [](const Member& made, const Key& key) {
            return made.key == key.name && made.value["description"].text().starts_with(key.help) &&
                   made.value["default"] == key.fallback;
        });
    };
    for (const KeyTable* table : all_tables()) {
        const auto defines = [&](const Member& definition) { return describes(definition.value, *table); };
        EXPECT_TRUE(describes(schema, *table) || std::ranges::any_of(schema["definitions"].members(), defines))
            << table->noun;
    }
}

TEST_F(EveryKey, IsHeldToItsRange) {
    expect_of_rows([](const Key& key) { return key.range.is_limited(); }, 20,
                   [&](const Key& key, const Path& path) {
                       const auto refuses = [&](double number) {
                           return is_reported(key, path, Sampler{.number = number}.of(key), "");
                       };
                       const auto& [min, max, excludes_min, excludes_max] = key.range;
                       return (!min || (refuses(*min - 1) && refuses(*min) == excludes_min)) &&
                              (!max || (refuses(*max + 1) && refuses(*max) == excludes_max));
                   });
    expect_of_rows([](const Key& key) { return key.shape->is_point(); }, 4,
                   [&](const Key& key, const Path& path) {
                       return is_reported(key, path, Tree::array({1}), "two or three numbers");
                   });
}

TEST_F(EveryKey, IsCheckedForWhatItNames) {
    const auto is_component = [](const Key& key) { return key.shape->innermost == ValueKind::component; };
    expect_of_rows(is_component, 7, [&](const Key& key, const Path& path) {
        return is_reported(key, path, Sampler().of(key),
                           "there is no " + std::string(to_string(key.role)) + " `nosuch`");
    });
    for (const auto sort : {&Key::refers, &Key::values}) {
        const auto names_something = [&](const Key& key) { return example_of(key.*sort).definition != nullptr; };
        expect_of_rows(names_something, 4, [&](const Key& key, const Path& path) {
            return is_reported(key, path, Sampler{.unknown = key.*sort}.of(key), "nosuch");
        });
    }
}

TEST_F(EveryKey, IsFoundAsAUseAndFollowsARename) {
    for (const auto sort : {&Key::refers, &Key::values}) {
        const auto names_something = [&](const Key& key) { return example_of(key.*sort).definition != nullptr; };
        expect_of_rows(names_something, 4, [&](const Key& key, const Path& path) {
            const Example example = example_of(key.*sort);
            const bool is_of_thing = example.of_thing != nullptr && path_from("/scenes/0/things").contains(path);
            const Path definition = path_from(is_of_thing ? example.of_thing : example.definition);
            const model::Document document = read_with(key, path, Sampler().of(key)).document;
            const Tree renamed = Tree::parse(json::write_text(model::rename(document, definition, "renamed").value()));
            return std::ranges::any_of(model::find_uses(document, definition),
                                       [&](const model::Use& use) { return path.contains(use.path); }) &&
                   renamed[Tree::json_pointer(path.pointer())].dump().find("renamed") != std::string::npos;
        });
    }
}

TEST_F(EveryKey, HasTheDefaultThatTheCompilerGivesIt) {
    const Domain domain = compile(json::read_text(small_file().dump()).document).value();
    const auto stated = [](const model::Shape& shape, const char* key) { return shape.table().find(key)->fallback; };
    const model::Shape& action = model::shape_of<model::Action>();
    const model::Shape& goal = model::shape_of<model::Goal>();
    const model::Shape& agent = model::shape_of<model::Agent>();
    const ActionInfo& walk = domain.actions().front();
    EXPECT_EQ(stated(action, "cost"), Value(walk.cost.evaluate({})));
    EXPECT_EQ(stated(action, "cooldown"), Value(walk.cooldown));
    EXPECT_EQ(stated(action, "interruptible"), Value(walk.interruptible));
    EXPECT_EQ(stated(goal, "priority"), Value(domain.goals().front().priority.evaluate({})));
    EXPECT_EQ(stated(goal, "hold"), Value(domain.goals().front().hold));
    EXPECT_EQ(stated(agent, "travel_cost"), Value(domain.travel_cost().evaluate({})));
    EXPECT_EQ(stated(agent, "wait_cost"), Value(domain.wait_cost()));
    EXPECT_EQ(stated(model::shape_of<model::Part>(), "health"), Value(domain.slots().front().health));
}

TEST_F(EveryKey, OfAnActionIsInItsDomainAfterTheDocumentHasGone) {
    const model::Document kept = json::read_text(small_file().dump()).document;
    const Domain domain = compile(model::Document(kept)).value();
    EXPECT_EQ(domain.written(domain.find_action("walk").value()), kept.actions[0]);
    EXPECT_EQ(domain.written(domain.find_action("hand.fire").value()), kept.parts[0].actions[0]);
    EXPECT_EQ(domain.written({}), model::Action());
}

}  // namespace
}  // namespace ploy::test
