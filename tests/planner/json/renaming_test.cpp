// Renames in whole files, which must afterwards read as if the new name had been written from the start.
#include <gtest/gtest.h>

#include <algorithm>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/references.hpp"

namespace ploy::json {
namespace {

/// A capital letter stands for one name. Several of them are spelt alike, to show that they are kept apart.
constexpr std::string_view marked_file = R"({'ploy': 1,
  'lists': [{'name': 'L', 'values': ['V', 'gem']}, {'name': 'other', 'values': ['W']}],
  'facts': [{'name': 'H', 'type': 'int', 'each': 'L'}, {'name': 'C', 'type': 'enum', 'values': ['none', 'V']},
            {'name': 'best', 'type': 'enum', 'of': 'L', 'each': 'L', 'initial': 'V'}, {'name': 'B', 'type': 'int'},
            {'name': 'rich', 'type': 'bool', 'each': 'L', 'formula': 'H[best[L]] > B and L != V and best[L] == L'},
            {'name': 'spare', 'type': 'enum', 'of': 'other', 'initial': 'W'}, {'name': 'M', 'type': 'bool'}],
  'actions': [{'name': 'S', 'each': 'L', 'effects': ['H[L] -= 1', 'best[V] = V'], 'target': {'kind': 'nearest', 'tag': 'T'}}],
  'goals': [{'name': 'G', 'each': 'L', 'when': ['count(T, it.K[L] > count(pal, it.M) and V == it.I) > H[C]'],
             'perform': ['S[L]', 'S[V]', 'S', 'T.D', 'T.P[V]', 'arm.F[L]']}],
  'parts': [{'name': 'gun', 'states': [{'name': 'ok', 'enables': ['F', 'F[V]']}],
             'facts': [{'name': 'A', 'type': 'int', 'each': 'L'}],
             'actions': [{'name': 'F', 'each': 'L', 'effects': ['self.A[L] -= arm.A[V]']}]}],
  'thing_types': [
    {'name': 'T', 'facts': [{'name': 'I', 'type': 'enum', 'of': 'L'}, {'name': 'K', 'type': 'int', 'each': 'L'},
                            {'name': 'O', 'type': 'int'}, {'name': 'heat', 'type': 'enum', 'values': ['cold', 'E'], 'initial': 'E'}],
     'actions': [{'name': 'D', 'preconditions': ['self.heat == E'], 'effects': ['self.O -= B', 'H[self.I] += self.K[self.I]']},
                 {'name': 'P', 'each': 'L', 'effects': ['self.I = L']}],
     'goals': [{'name': 'R', 'perform': ['D', 'self.P[V]']}]},
    {'name': 'pal', 'facts': [{'name': 'M', 'type': 'bool'}], 'actions': [{'name': 'greet'}]}],
  'agents': [{'name': 'bot', 'slots': [{'name': 'arm', 'part': 'gun'}], 'actions': ['S[V]', 'S'], 'goals': ['G'], 'knows': ['T', 'pal'], 'is': 'pal'}],
  'scenes': [{'name': 'Y', 'spawns': [{'name': 'U', 'set': {'H[V]': 1, 'C': 'V', 'B': 1}}],
              'things': [{'name': 'N', 'type': 'T', 'set': {'O': 1, 'K[V]': 2, 'I': 'V', 'heat': 'E'}}, {'name': 'Q', 'type': 'T', 'count': 3}],
              'objects': [{'kind': 'wall', 'name': 'J'}, {'kind': 'wall', 'name': 'J'}],
              'events': [{'tick': 1, 'thing': 'Q#2', 'set': {'O': 2, 'I': 'V'}}, {'tick': 2, 'agent': 'U', 'set': {'B': 2}, 'disable': ['T.D', 'G[V]']},
                         {'tick': 3, 'add_objects': ['J'], 'remove_objects': ['J']}, {'tick': 4, 'thing': 'U', 'set': {'M': true}}]},
             {'name': 'elsewhere', 'things': [{'name': 'X', 'type': 'pal'}]}],
  'checks': [{'name': 'plans', 'in': 'Y', 'goal': 'N.R', 'set': {'N.O': 3, 'Q#1.K[V]': 1, 'N.heat': 'E', 'arm.A[V]': 1},
              'expect': {'steps': ['N.D', 'Q#3.P[V]', 'S[V]', 'U.greet']}},
             {'name': 'far', 'in': 'elsewhere', 'expect': {'steps': ['X.greet']}},
             {'name': 'runs', 'scene': 'Y', 'events': [{'tick': 1, 'thing': 'N', 'remove_objects': ['J']}],
              'asserts': [{'agent': 'U', 'starts': 'N.D'}, {'agent': 'U', 'pursues': 'G[V]'}]}]})";

struct MarkedName {
    char mark;
    std::string name;
    Path definition;
};

const std::vector<MarkedName>& marked_names() {
    const Path top;
    const Path type = top / "thing_types" / 0U;
    const Path scene = top / "scenes" / 0U;
    static const std::vector<MarkedName> names{{'L', "item", top / "lists" / 0U},
                                               {'V', "log", top / "lists" / 0U / "values" / 0U},
                                               {'W', "log", top / "lists" / 1U / "values" / 0U},
                                               {'H', "held", top / "facts" / 0U},
                                               {'C', "carrying", top / "facts" / 1U},
                                               {'B', "ore", top / "facts" / 3U},
                                               {'M', "hurt", top / "facts" / 6U},
                                               {'S', "sell it", top / "actions" / 0U},
                                               {'G', "trade", top / "goals" / 0U},
                                               {'A', "held", top / "parts" / 0U / "facts" / 0U},
                                               {'F', "dig", top / "parts" / 0U / "actions" / 0U},
                                               {'T', "mine", type},
                                               {'I', "item", type / "facts" / 0U},
                                               {'K', "held", type / "facts" / 1U},
                                               {'O', "ore", type / "facts" / 2U},
                                               {'E', "log", type / "facts" / 3U / "values" / 1U},
                                               {'D', "dig", type / "actions" / 0U},
                                               {'P', "sell it", type / "actions" / 1U},
                                               {'R', "trade", type / "goals" / 0U},
                                               {'Y', "yard", scene},
                                               {'U', "red", scene / "spawns" / 0U},
                                               {'N', "mine", scene / "things" / 0U},
                                               {'Q', "no. 2", scene / "things" / 1U},
                                               {'J', "mine", scene / "objects" / 1U},
                                               {'X', "mine", top / "scenes" / 1U / "things" / 0U}};
    return names;
}

model::Document marked_document(char renamed = 0) {
    std::string text;
    for (const char letter : marked_file) {
        const auto name = std::ranges::find(marked_names(), letter, &MarkedName::mark);
        text += letter == renamed              ? "fresh"
                : name != marked_names().end() ? name->name
                                               : std::string(1, letter == '\'' ? '"' : letter);
    }
    const LoadedFile file = load_text(text);
    EXPECT_EQ(to_string(file.diagnostics), "");
    return file.document;
}

TEST(Renaming, ChangesEveryUseOfListsFamiliesAndThingsAndNothingElse) {
    const model::Document document = marked_document();
    for (const auto& [mark, name, definition] : marked_names()) {
        const auto renamed = model::rename(document, definition, "fresh");
        ASSERT_TRUE(renamed) << mark << ": " << renamed.error().message();
        EXPECT_EQ(write_text(*renamed), write_text(marked_document(mark))) << mark;
    }
}

TEST(Renaming, FindsUsesInsideIndices) {
    const std::vector<model::Use> uses = model::find_uses(marked_document(), Path() / "facts" / 1U);
    ASSERT_EQ(uses.size(), 2U);
    const std::string when = marked_document().goals[0].when[0];
    EXPECT_EQ(uses[0], (model::Use{Path() / "goals" / 0U / "when" / 0U, TextSpan{when.find("carrying"), 8}}));
    EXPECT_EQ(uses[1].path.pointer(), "/scenes/0/spawns/0/set/carrying");
}

TEST(Renaming, RefusesNamesThatWouldBreakTheFile) {
    const model::Document document = marked_document();
    const auto allows = [&](char mark, std::string_view name) {
        return bool(
            model::rename(document, std::ranges::find(marked_names(), mark, &MarkedName::mark)->definition, name));
    };
    EXPECT_FALSE(allows('L', "held"));
    EXPECT_FALSE(allows('L', "gem"));
    EXPECT_FALSE(allows('L', "an item"));
    EXPECT_FALSE(allows('V', "none")) << "the index that it is matched with has that value";
    EXPECT_FALSE(allows('T', "arm"));
    EXPECT_FALSE(allows('T', "iron mine")) << "a `count` names it";
    EXPECT_FALSE(allows('N', "red"));
    EXPECT_TRUE(allows('X', "red"));
    EXPECT_TRUE(allows('N', "the north mine"));
}

}  // namespace
}  // namespace ploy::json
