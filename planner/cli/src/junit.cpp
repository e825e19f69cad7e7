#include "junit.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "ploy/json/read.hpp"
#include "ploy/json/write.hpp"

namespace ploy::cli {
namespace {

std::string xml_escaped(const std::string& raw) {
    // A file's name need not be UTF-8, which XML must be; the way through JSON replaces the bytes that are not.
    const auto valid = json::read_value(json::write_value(raw));
    std::string_view text = valid ? valid->text() : "";
    std::string escaped;
    for (; !text.empty(); text.remove_prefix(1)) {
        const char c = text.front();
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\n' || c == '\t') {
            escaped += "&#" + std::to_string(int{c}) + ';';
        } else if (text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF")) {
            text.remove_prefix(2);
        } else {
            // XML has no way to write most control characters, or the two non-characters above.
            escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return escaped;
}

std::string attribute(std::string_view name, const std::string& value) {
    return ' ' + std::string(name) + "=\"" + xml_escaped(value) + '"';
}

std::string seconds_text(double seconds) {
    std::array<char, 32> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), seconds, std::chars_format::fixed, 6).ptr};
}

/// `outcome` is the element that a message goes in.
std::string case_xml(const SuiteReport& suite, const CaseReport& one, const std::string& outcome) {
    const std::string start = "    <testcase" + attribute("name", one.name) + attribute("classname", suite.file) +
                              attribute("time", seconds_text(one.seconds));
    if (one.failure.empty()) return start + "/>\n";
    const std::string place = one.line > 0 ? suite.file + ':' + std::to_string(one.line) + ": " : "";
    return start + ">\n      <" + outcome + attribute("message", one.failure) + '>' + xml_escaped(place + one.failure) +
           "</" + outcome + ">\n    </testcase>\n";
}

}  // namespace

std::size_t SuiteReport::failures() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(cases, [](const CaseReport& one) { return !one.failure.empty(); }));
}

std::string junit_xml(std::span<const SuiteReport> suites) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
    for (const SuiteReport& suite : suites) {
        const std::size_t errors = suite.error.empty() ? 0 : 1;
        xml += "  <testsuite" + attribute("name", suite.file) +
               attribute("tests", std::to_string(suite.cases.size() + errors)) +
               attribute("failures", std::to_string(suite.failures())) + attribute("errors", std::to_string(errors)) +
               ">\n";
        if (errors > 0) xml += case_xml(suite, {.name = "the file loads", .failure = suite.error}, "error");
        for (const CaseReport& one : suite.cases) xml += case_xml(suite, one, "failure");
        xml += "  </testsuite>\n";
    }
    return xml + "</testsuites>\n";
}

}  // namespace ploy::cli
