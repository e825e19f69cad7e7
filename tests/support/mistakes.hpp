#pragma once

#include <algorithm>

#include "ploy/model/key_table.hpp"
#include "support/documents.hpp"

namespace ploy::test {

/// JSON that is written with `'` in place of `"`.
inline std::string double_quoted(std::string members) {
    std::ranges::replace(members, '\'', '"');
    return members;
}

/// A file with one mistake, and what is said of it.
struct OneMistake {
    std::string members;
    std::string pointer;
    /// A part of the message.
    std::string says;
    /// The part of the expression that is marked, if any.
    std::string marked;
};

inline void expect_only(const OneMistake& mistake, const CompileOptions& options = {}) {
    SCOPED_TRACE(mistake.members);
    const model::Document document = document_of(double_quoted(mistake.members));
    const Diagnostics found = validate(document, options).diagnostics;
    ASSERT_EQ(found.size(), 1U) << to_string(found);
    const Diagnostic& only = found.front();
    EXPECT_EQ(only.path.pointer(), mistake.pointer) << only.message;
    EXPECT_NE(only.message.find(mistake.says), std::string::npos) << only.message;
    std::string marked;
    const auto read_span = [&](const model::Key&, model::ConstRef value, const model::Trail& trail) {
        if (only.span && value.text() && trail.path() == only.path)
            marked = value.text()->substr(only.span->offset, only.span->length);
    };
    model::for_each_value(model::ref_to(document), {}, [](const model::Key&) { return true; }, read_span);
    EXPECT_EQ(marked, mistake.marked) << only.message;
}

}  // namespace ploy::test
