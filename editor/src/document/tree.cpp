#include "document/tree.hpp"

#include <algorithm>
#include <charconv>

#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

std::optional<std::size_t> parse_index(const std::string& segment) {
    std::size_t index = 0;
    const char* end = segment.data() + segment.size();
    const auto read = std::from_chars(segment.data(), end, index);
    if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
    return index;
}

std::size_t child_count(const Value& holder) { return holder.items().size() + holder.members().size(); }

/// The child's position, or the number of children where there is no such child.
std::size_t position_of(const Value& holder, const std::string& segment) {
    if (holder.is_list()) return std::min(parse_index(segment).value_or(SIZE_MAX), holder.items().size());
    const auto& members = holder.members();
    return static_cast<std::size_t>(std::ranges::find(members, segment, &Member::key) - members.begin());
}

Value& child_at(Value& holder, std::size_t position) {
    if (holder.is_list()) return std::get<Value::List>(holder.data())[position];
    return std::get<Value::Object>(holder.data())[position].value;
}

void exchange(Value& root, const TreeChange& change, bool present, const std::optional<Value>& wanted) {
    const auto segments = change.path.segments();
    if (segments.empty()) {
        root = *wanted;
        return;
    }
    Value* holder = &root;
    for (std::size_t i = 0; i + 1 < segments.size(); ++i)
        holder = &child_at(*holder, position_of(*holder, segments[i]));

    const auto offset = static_cast<std::ptrdiff_t>(change.position);
    if (present && wanted) {
        child_at(*holder, change.position) = *wanted;
    } else if (auto* items = std::get_if<Value::List>(&holder->data())) {
        present ? items->erase(items->begin() + offset) : items->insert(items->begin() + offset, *wanted);
    } else {
        auto& members = std::get<Value::Object>(holder->data());
        present ? members.erase(members.begin() + offset)
                : members.insert(members.begin() + offset, {segments.back(), *wanted});
    }
}

}  // namespace

const Value& value_at(const Value& root, const Path& path) {
    static const Value nothing;
    const Value* value = &root;
    for (const std::string& segment : path.segments()) {
        const std::size_t position = position_of(*value, segment);
        if (position == child_count(*value)) return nothing;
        value = value->is_list() ? &value->items()[position] : &value->members()[position].value;
    }
    return *value;
}

std::string last_key(const Path& path) {
    auto segments = path.segments();
    return segments.empty() ? std::string() : std::move(segments.back());
}

std::optional<std::size_t> last_index(const Path& path) { return parse_index(last_key(path)); }

Value from_literal(const model::Literal& literal) {
    if (const auto* number = std::get_if<double>(&literal)) return json::plain_number(*number);
    return std::visit([](const auto& held) { return Value(held); }, literal);
}

void TreeChange::apply(Value& root) const { exchange(root, *this, before.has_value(), after); }
void TreeChange::revert(Value& root) const { exchange(root, *this, after.has_value(), before); }

const Value& Edit::included(std::string_view key) const {
    static const Value none;
    return included_ != nullptr ? (*included_)[key] : none;
}

bool Edit::may_change(const Path& path) {
    const auto segments = path.segments();
    const auto index = segments.size() >= 2 ? parse_index(segments[1]) : std::nullopt;
    if (!index || *index < root_[segments[0]].items().size()) return true;
    blocked_path_ = path;
    return false;
}

void Edit::record(TreeChange change) {
    change.apply(root_);
    changes_.push_back(std::move(change));
}

void Edit::set(const Path& path, Value value) {
    if (value.is_null()) return clear(path);
    if (at(path) == value || !may_change(path)) return;
    if (path == Path()) return record({path, root_, std::move(value)});
    if (!at(path.parent()).is_list() && !at(path.parent()).is_object()) set(path.parent(), Value::Object());

    const Value& holder = at(path.parent());
    const std::size_t position = position_of(holder, last_key(path));
    std::optional<Value> before;
    if (position < child_count(holder)) before = at(path);
    record({path, std::move(before), std::move(value), position});
}

Path Edit::insert(const Path& list, std::size_t index, Value value) {
    if (!may_change(list)) return list / index;
    if (!at(list).is_list()) set(list, Value::List());
    index = std::min(index, at(list).items().size());
    record({list / index, std::nullopt, std::move(value), index});
    return list / index;
}

Path Edit::append(const Path& list, Value value) { return insert(list, SIZE_MAX, std::move(value)); }

void Edit::remove(const Path& path) {
    if (!may_change(path)) return;
    const Value& holder = at(path.parent());
    const std::size_t position = position_of(holder, last_key(path));
    if (path != Path() && position < child_count(holder)) record({path, at(path), std::nullopt, position});
}

void Edit::clear(const Path& path) {
    const std::size_t recorded = changes_.size();
    remove(path);
    const Path holder = path.parent();
    if (changes_.size() == recorded || child_count(at(holder)) > 0 || !at(holder.parent()).is_object()) return;
    // These mean something even when they are empty.
    const std::string key = last_key(holder);
    if (key != "conditions" && key != "perform" && key != "perception") clear(holder);
}

void Edit::reconcile(const Path& path, const Value& present, const Value& wanted) {
    if (present == wanted) return;
    if (present.is_list() && wanted.is_list() && present.items().size() == wanted.items().size()) {
        for (std::size_t i = 0; i < wanted.items().size(); ++i) {
            reconcile(path / i, present.items()[i], wanted.items()[i]);
        }
    } else if (present.is_object() && wanted.is_object() &&
               std::ranges::equal(present.members(), wanted.members(), {}, &Member::key, &Member::key)) {
        for (std::size_t i = 0; i < wanted.members().size(); ++i) {
            reconcile(path / wanted.members()[i].key, present.members()[i].value, wanted.members()[i].value);
        }
    } else {
        record({path, present, wanted, position_of(at(path.parent()), last_key(path))});
    }
}

}  // namespace ploy::editor
