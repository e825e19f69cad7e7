#include <algorithm>
#include <cmath>

#include "ploy/core/detail/characters.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/detail/decimal.hpp"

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
        write(value, layout == Layout::one_line ? Form::flat : Form::spread, 0);
        if (layout == Layout::readable) out_ += '\n';
        return std::move(out_);
    }

private:
    enum class Form { flat, flat_if_it_fits, spread };

    /// Returns false as soon as it is clear that a value which must fit needs more than the rest of the line.
    bool write(const Value& value, Form form, std::size_t depth) {
        const bool is_list = value.is_list();
        if (!is_list && !value.is_object()) {
            append_scalar(out_, value);
            return true;
        }
        if (form == Form::flat_if_it_fits && std::ranges::any_of(value.items(), &Value::is_object)) return false;
        out_ += is_list ? '[' : '{';
        const std::size_t count = value.items().size() + value.members().size();
        for (std::size_t i = 0; i < count; ++i) {
            if (i > 0) out_ += form == Form::spread ? "," : ", ";
            if (form == Form::spread) new_line(depth + 1);
            if (!is_list) {
                text::append_json_string(out_, value.members()[i].key);
                out_ += ": ";
            }
            if (!write_child(is_list ? value.items()[i] : value.members()[i].value, form, depth + 1)) return false;
        }
        if (form == Form::spread && count > 0) new_line(depth);
        out_ += is_list ? ']' : '}';
        return true;
    }

    bool write_child(const Value& child, Form outer, std::size_t depth) {
        const std::size_t start = out_.size();
        // A character is at most four bytes.
        if (outer == Form::flat_if_it_fits && start - line_start_ + child.text().size() > 4 * line_width) return false;
        if (outer != Form::spread) return write(child, outer, depth);
        // The last column is for a comma.
        if (write(child, Form::flat_if_it_fits, depth) && columns() < line_width) return true;
        out_.resize(start);
        return write(child, Form::spread, depth);
    }

    [[nodiscard]] std::size_t columns() const {
        const auto line = std::string_view(out_).substr(line_start_);
        return line.size() - static_cast<std::size_t>(std::ranges::count_if(line, text::continues_character));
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
    return decimal::is_whole(number) ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

}  // namespace ploy::json
