#include <algorithm>
#include <cmath>

#include "ploy/core/basics.hpp"
#include "ploy/core/detail/characters.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "syntax.hpp"

namespace ploy::json {
namespace {

constexpr std::size_t line_width = 120;
constexpr std::size_t indent_width = 2;

void append_scalar(std::string& out, const Value& value) {
    if (value.is_text()) {
        text::append_json_string(out, value.text());
    } else if (const auto* integer = std::get_if<std::int64_t>(&value.data())) {
        out += std::to_string(*integer);
    } else if (const auto* natural = std::get_if<std::uint64_t>(&value.data())) {
        out += std::to_string(*natural);
    } else if (const auto* numeral = std::get_if<Numeral>(&value.data())) {
        out += numeral->digits;
    } else if (value.is_number() && std::isfinite(value.number())) {
        // A game may tell 2.0 from 2 in its own data, so a real number stays one.
        const std::string digits = text::number(value.number());
        out += digits;
        if (digits.find_first_of(".e") == std::string::npos) out += ".0";
    } else if (value.is_bool()) {
        out += value.flag() ? "true" : "false";
    } else {
        out += "null";
    }
}

/// Writes a list or an object on one line where it fits and holds no list of objects, else one item a line. So each
/// fact, action and state has lines of its own, and an edit to one never moves another.
class Printer {
public:
    std::string run(const Value& value, Layout layout) && {
        if (layout == Layout::one_line) {
            flat(value, false);
        } else {
            spread(value, 0);
            out_ += '\n';
        }
        return std::move(out_);
    }

private:
    /// Writes on one line. With `must_fit`, returns false as soon as it is clear that the value needs more than the
    /// rest of the line.
    bool flat(const Value& value, bool must_fit) {
        if (must_fit && std::ranges::any_of(value.items(), &Value::is_object)) return false;
        return each_child(
            value,
            [&](const Value& child) {
                // A character is at most four bytes.
                if (must_fit && out_.size() - line_start_ + child.text().size() > 4 * line_width) return false;
                return flat(child, must_fit);
            },
            [&](std::size_t index) { out_ += index == 0 ? "" : ", "; }, [] {});
    }

    void spread(const Value& value, std::size_t depth) {
        each_child(
            value,
            [&](const Value& child) {
                fitted(child, depth + 1);
                return true;
            },
            [&](std::size_t index) {
                if (index > 0) out_ += ',';
                new_line(depth + 1);
            },
            [&] { new_line(depth); });
    }

    void fitted(const Value& value, std::size_t depth) {
        const std::size_t start = out_.size();
        if (flat(value, true)) {
            const auto line = std::string_view(out_).substr(line_start_);
            const auto columns =
                line.size() - static_cast<std::size_t>(std::ranges::count_if(line, text::continues_character));
            // The last column is for a comma.
            if (columns < line_width) return;
        }
        out_.resize(start);
        spread(value, depth);
    }

    template <class Write, class Separate, class End>
    bool each_child(const Value& value, Write write, Separate separate, End end) {
        if (!value.is_list() && !value.is_object()) {
            append_scalar(out_, value);
            return true;
        }
        out_ += value.is_list() ? '[' : '{';
        std::size_t index = 0;
        for (const Value& item : value.items()) {
            separate(index++);
            if (!write(item)) return false;
        }
        for (const Member& member : value.members()) {
            separate(index++);
            text::append_json_string(out_, member.key);
            out_ += ": ";
            if (!write(member.value)) return false;
        }
        if (index > 0) end();
        out_ += value.is_list() ? ']' : '}';
        return true;
    }

    void new_line(std::size_t depth) {
        out_ += '\n';
        line_start_ = out_.size();
        out_.append(depth * indent_width, ' ');
    }

    std::string out_;
    std::size_t line_start_ = 0;
};

}  // namespace

std::string write_value(const Value& value, Layout layout) { return Printer().run(value, layout); }

Value plain_number(double number) {
    const bool whole = std::abs(number) <= limits::largest_int && number == std::floor(number);
    return whole ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

}  // namespace ploy::json
