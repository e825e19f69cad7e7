#include "ploy/model/key_table.hpp"

#include <cmath>

#include "ploy/core/text.hpp"
#include "ploy/model/detail/table_builder.hpp"
#include "ploy/model/document.hpp"

namespace ploy::model {
namespace {

template <class Wanted, class Visit>
struct ValueWalk {
    Wanted wanted;
    const Visit& visit;

    void members(ConstRef record, const Path& start, const Trail* outer) const {
        for (const Key& key : record.table().keys) {
            if (wanted(key)) values(key, record[key], {start, outer, key.name});
        }
    }

    void values(const Key& key, ConstRef value, const Trail& trail) const {
        if (value.kind() == ValueKind::record) return members(value, trail.start, &trail);
        if (!value.holds_items() || (value.kind() == ValueKind::list && value.shape().is_point())) {
            return visit(key, value, trail);
        }
        for (std::size_t i = 0, size = value.size(); i < size; ++i) {
            Trail step{trail.start, &trail};
            if (value.kind() == ValueKind::map) step.key = value.name(i);
            if (value.kind() == ValueKind::list) step.index = i;
            values(key, value.item(i), value.kind() == ValueKind::optional ? trail : step);
        }
    }
};

double number_in(ConstRef value) {
    if (value.kind() == ValueKind::int32) return value.get<int>();
    return value.kind() == ValueKind::int64 ? static_cast<double>(value.get<std::int64_t>()) : value.get<double>();
}

std::string out_of_range(const Key& key, std::string_view name, double number) {
    if (!key.range_message.empty()) return std::string(key.range_message);
    const bool stands_alone = !key.range.max && !key.range.excludes_min;
    return text::quote(name) + " cannot be " + text::number(number) + (stands_alone ? "; use " : "; use a number ") +
           key.range.words();
}

}  // namespace

bool Range::contains(double number) const {
    if (min && (excludes_min ? number <= *min : number < *min)) return false;
    if (max && (excludes_max ? number >= *max : number > *max)) return false;
    return std::isfinite(number);
}

std::string Range::words() const {
    const std::string low = min ? (excludes_min ? "above " : "") + text::number(*min) : "";
    const std::string high = max ? (excludes_max ? "below " : "") + text::number(*max) : "";
    if (min && max) return "from " + low + " to " + high;
    if (min) return excludes_min ? low : low + " or more";
    return max && !excludes_max ? high + " or less" : high;
}

const Key* KeyTable::find(std::string_view name) const { return text::item_named(keys, name); }

Path Trail::path() const {
    const Path holder = outer != nullptr ? outer->path() : start;
    return index ? holder / *index : holder / key;
}

void for_each_value(ConstRef record, const Path& path, bool (*wanted)(const Key&), const ValueVisitor& visit) {
    ValueWalk<decltype(wanted), ValueVisitor>{wanted, visit}.members(record, path, nullptr);
}

void check_ranges(ConstRef record, const Path& path, const std::function<void(Path, std::string)>& report) {
    const auto has_limits = [](const Key& key) {
        const bool lists_points = key.shape->kind == ValueKind::list && key.shape->item->is_point();
        return key.range.is_limited() || key.shape->is_point() || lists_points ||
               key.shape->innermost == ValueKind::record;
    };
    const auto check = [&](const Key& key, ConstRef value, const Trail& trail) {
        if (!value.holds_items()) {
            const double number = number_in(value);
            if (!key.range.contains(number)) report(trail.path(), out_of_range(key, trail.key, number));
        } else if (value.size() != 2 && value.size() != 3) {
            report(trail.path(), "this must be two or three numbers, such as `[4, 0]`");
        }
    };
    ValueWalk<decltype(has_limits), decltype(check)>{has_limits, check}.members(record, path, nullptr);
}

namespace detail {

void TableBuilder::add_row(std::string_view name, const Shape& shape, const void* member, std::string_view help,
                           const Key& key) {
    Key& row = table_.keys.emplace_back(key);
    row.name = name;
    row.help = help;
    row.shape = &shape;
    row.offset = static_cast<std::size_t>(static_cast<const std::byte*>(member) - record_);
    table_.names.push_back(name);
}

void TableBuilder::name(const std::string& member, std::string_view help) {
    add("name", member, help, {.refers = Refers::definition, .required = true});
}

void TableBuilder::notes(const Notes& member) {
    notes_ = &member;
    add("description", member.description, "A note for people. It changes nothing.");
}

void TableBuilder::version() {
    static constexpr Shape shape{.kind = ValueKind::version};
    add_row("ploy", shape, record_, "The format's version.", {});
}

KeyTable TableBuilder::finish() {
    if (notes_ != nullptr) add("extras", notes_->extras, "Your game's own data, as JSON. It is kept as it is.");
    return std::move(table_);
}

}  // namespace detail

template <class Record>
const Shape& shape_of() {
    return detail::shape_for<Record>;
}

template const Shape& shape_of<Document>();
template const Shape& shape_of<Fact>();
template const Shape& shape_of<Action>();
template const Shape& shape_of<Goal>();
template const Shape& shape_of<Part>();
template const Shape& shape_of<PartState>();
template const Shape& shape_of<ThingType>();
template const Shape& shape_of<SceneThing>();
template const Shape& shape_of<ValueList>();
template const Shape& shape_of<Curve>();
template const Shape& shape_of<Agent>();
template const Shape& shape_of<Slot>();
template const Shape& shape_of<Scene>();
template const Shape& shape_of<Spawn>();
template const Shape& shape_of<SceneEvent>();
template const Shape& shape_of<Check>();
template const Shape& shape_of<Expectation>();
template const Shape& shape_of<Assertion>();

}  // namespace ploy::model
