#include "junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <rapidxml/rapidxml.hpp>
#include <rapidxml/rapidxml_print.hpp>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::cli {
namespace {

using XmlNode = rapidxml::xml_node<>;
using XmlAttributes = std::initializer_list<std::pair<const char*, std::string>>;

/// With spaces for the characters that XML cannot hold, even as escapes.
std::string allowed_in_xml(const std::string& raw) {
    // A file's name need not be UTF-8. Writing it as JSON replaces the bytes that are not.
    const auto valid = json::read_value(json::write_value(raw));
    std::string text(valid ? valid->text() : "");
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, ' ');
    for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (auto at = text.find(banned); at != std::string::npos; at = text.find(banned, at)) {
            text.replace(at, banned.size(), " ");
        }
    }
    return text;
}

/// Adds an element or, with no name, the declaration.
XmlNode& add_node(XmlNode& parent, const char* name, XmlAttributes attributes, const std::string& text = {}) {
    rapidxml::xml_document<>& document = *parent.document();
    const auto keep = [&](const std::string& raw) { return document.allocate_string(allowed_in_xml(raw).c_str()); };
    XmlNode* node =
        document.allocate_node(name != nullptr ? rapidxml::node_element : rapidxml::node_declaration, name, keep(text));
    for (const auto& [key, value] : attributes) node->append_attribute(document.allocate_attribute(key, keep(value)));
    parent.append_node(node);
    return *node;
}

/// `outcome` is the element that a message goes in.
void add_case(XmlNode& parent, const SuiteReport& suite, const CaseReport& one, const char* outcome) {
    XmlNode& node =
        add_node(parent, "testcase",
                 {{"name", one.name}, {"classname", suite.file}, {"time", fmt::format("{:f}", one.seconds)}});
    if (one.failure.empty()) return;
    const std::string place = one.line > 0 ? fmt::format("{}:{}: ", suite.file, one.line) : "";
    add_node(node, outcome, {{"message", one.failure}}, place + one.failure);
}

}  // namespace

std::size_t SuiteReport::failures() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(cases, [](const CaseReport& one) { return !one.failure.empty(); }));
}

std::string junit_xml(std::span<const SuiteReport> suites) {
    rapidxml::xml_document<> document;
    add_node(document, nullptr, {{"version", "1.0"}, {"encoding", "UTF-8"}});
    XmlNode& root = add_node(document, "testsuites", {});
    for (const SuiteReport& suite : suites) {
        const std::size_t errors = suite.error.empty() ? 0 : 1;
        XmlNode& node = add_node(root, "testsuite",
                                 {{"name", suite.file},
                                  {"tests", std::to_string(suite.cases.size() + errors)},
                                  {"failures", std::to_string(suite.failures())},
                                  {"errors", std::to_string(errors)}});
        if (errors > 0) add_case(node, suite, {.name = "the file loads", .failure = suite.error}, "error");
        for (const CaseReport& one : suite.cases) add_case(node, suite, one, "failure");
    }
    std::string xml;
    rapidxml::print(std::back_inserter(xml), document);
    return xml;
}

}  // namespace ploy::cli
