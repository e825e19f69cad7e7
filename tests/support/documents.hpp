#pragma once

#include <gtest/gtest.h>

#include <string>

#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::test {

/// A document from the members of its top-level object.
inline model::Document document_of(const std::string& members) {
    const auto read = json::read_text(R"({"ploy": 1, )" + members + "}", "test");
    EXPECT_EQ(to_string(read.diagnostics), "");
    return read.document;
}

inline Domain domain_of(const std::string& members, std::string_view agent = {}) {
    auto domain = compile(document_of(members), agent);
    EXPECT_EQ(domain.error().message(), "");
    return std::move(domain).value();
}

}  // namespace ploy::test
