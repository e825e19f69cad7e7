#include <cctype>
#include <cstdlib>
#include <sstream>

#include "planner/agent/rig.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

// What is written by hand or generated elsewhere must agree with the tables in event.hpp.
namespace ploy::agent_test {
namespace {

/// The trimmed lines of a file, from after the one that contains `opening` up to the next `}`.
Lines block_in(const char* path, std::string_view opening) {
    const std::string text = json::read_bytes(path).value();
    const std::size_t start = text.find('{', text.find(opening)) + 1;
    std::istringstream block(text.substr(start, text.find('}', start) - start));
    Lines lines;
    for (std::string line; std::getline(block >> std::ws, line);) lines.push_back(line);
    return lines;
}

/// An enum's enumerators as they are written, without commas.
Lines enumerators_in(const char* path, std::string_view opening) {
    Lines lines;
    for (const std::string& line : block_in(path, opening)) {
        if (!line.starts_with('/')) lines.push_back(line.substr(0, line.find(',')));
    }
    return lines;
}

char capital(char letter) { return static_cast<char>(std::toupper(static_cast<unsigned char>(letter))); }

template <class Enum>
void expect_same_in_every_language(const std::string& type, const char* c_type, const char* c_prefix) {
    Lines cpp;
    Lines c;
    Lines csharp;
    for (const Enum value : all_values<Enum>) {
        const std::string name(to_string(value));
        cpp.push_back(name);
        c.emplace_back(c_prefix);
        csharp.emplace_back();
        for (std::size_t at = 0; at < name.size(); ++at) {
            c.back() += capital(name[at]);
            if (name[at] != '_') csharp.back() += at == 0 || name[at - 1] == '_' ? capital(name[at]) : name[at];
        }
        c.back() += " = " + std::to_string(static_cast<int>(value));
    }
    EXPECT_EQ(enumerators_in("planner/agent/include/ploy/agent/event.hpp", "enum class " + type + " :"), cpp);
    EXPECT_EQ(enumerators_in("planner/bindings/c/include/ploy/c/event.h", c_type), c);
    EXPECT_EQ(enumerators_in("planner/bindings/csharp/Runtime/Enums.cs", "public enum " + type), csharp);
}

TEST(EventTables, TheEnumsOfEveryLanguageHaveEveryRow) {
    expect_same_in_every_language<EventKind>("EventKind", "ploy_event_kind;", "PLOY_EVENT_");
    expect_same_in_every_language<Cause>("Cause", "ploy_cause;", "PLOY_CAUSE_");
}

TEST(EventTables, ASentenceNamesOnlyFieldsThatItsEventCarries) {
    for (const EventKind kind : all_values<EventKind>) {
        const EventInfo info = info_of(kind);
        std::string text = std::string(info.sentence).append(info.sentence_with_cause);
        for (const EventField field : all_values<EventField>) {
            if (!info.fields.has(field)) continue;
            const std::string placeholder = '{' + std::string(to_string(field)) + '}';
            while (text.find(placeholder) != std::string::npos) text.erase(text.find(placeholder), placeholder.size());
        }
        EXPECT_FALSE(text.empty()) << info.name;
        EXPECT_EQ(text.find_first_of("{}"), std::string::npos) << info.name << ": " << text;
    }
}

/// The comment on each enumerator of an enum in event.hpp, by value.
Lines comments_on(const std::string& type) {
    Lines comments(1);
    for (const std::string& line :
         block_in("planner/agent/include/ploy/agent/event.hpp", "enum class " + type + " :")) {
        if (line.starts_with("/// ")) {
            comments.back() += line.substr(3);
        } else {
            comments.emplace_back();
        }
    }
    return comments;
}

std::string reference_of_events() {
    std::ostringstream page;
    page << "| `event` | With | When |\n|---|---|---|\n";
    const Lines whens = comments_on("EventKind");
    for (const EventKind kind : all_values<EventKind>) {
        const EventInfo info = info_of(kind);
        std::string keys;
        for (const EventField field : all_values<EventField>) {
            // A trace gives the reason within the warning.
            if (info.fields.has(field) && field != EventField::reason)
                keys.append(", `").append(to_string(field)) += '`';
        }
        if (info.level == EventLevel::warning) keys += ", `warning`";
        page << "| `" << info.name << "` |" << keys.erase(0, 1) << " |" << whens[static_cast<std::size_t>(kind)]
             << " |\n";
    }
    page << "\n| `cause` | Of | `describe` says | Notes |\n|---|---|---|---|\n";
    const Lines notes = comments_on("Cause");
    for (const Cause cause : all_values<Cause>) {
        if (cause == Cause::none) continue;
        const CauseInfo info = info_of(cause);
        page << "| `" << info.name << "` | `" << to_string(info.kind) << "` | " << info.sentence << " |"
             << notes[static_cast<std::size_t>(cause)] << " |\n";
    }
    return page.str();
}

TEST(EventTables, TheReferenceIsCurrent) {
    constexpr std::string_view opening = "<!-- Generated from ploy/agent/event.hpp. -->\n\n";
    const std::string page = json::read_bytes("docs/agents.md").value();
    ASSERT_NE(page.find(opening), std::string::npos);
    const std::size_t start = page.find(opening) + opening.size();
    const std::size_t end = page.find("\n<!-- End of the generated part. -->", start);
    ASSERT_NE(end, std::string::npos);
    const std::string current = page.substr(0, start) + reference_of_events() + page.substr(end);
    if (std::getenv("PLOY_WRITE_DOCS")) {
        ASSERT_TRUE(json::write_bytes("docs/agents.md", current));
    }
    EXPECT_TRUE(json::read_bytes("docs/agents.md").value() == current)
        << "run: PLOY_WRITE_DOCS=1 ./dev test -R Reference";
}

}  // namespace
}  // namespace ploy::agent_test
