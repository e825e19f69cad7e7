#include "ploy/model/detail/table_builder.hpp"

#include "ploy/model/document.hpp"

namespace ploy::model {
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
template const Shape& shape_of<Agent>();
template const Shape& shape_of<Slot>();
template const Shape& shape_of<Scene>();
template const Shape& shape_of<Spawn>();
template const Shape& shape_of<SceneEvent>();
template const Shape& shape_of<Check>();
template const Shape& shape_of<Expectation>();
template const Shape& shape_of<Assertion>();

}  // namespace ploy::model
