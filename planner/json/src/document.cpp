#include <memory>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "reader.hpp"
#include "syntax.hpp"

namespace ploy::json {
namespace {

/// Guesses a `type` that is missing, so that each use of the fact is not reported as well.
void guess_type(const detail::Tree& tree, const detail::Node& node, model::Fact& fact) {
    if (fact.type != model::FactType::boolean || tree.find(node, "type") != nullptr) return;
    if (fact.min || fact.max || (fact.initial && std::holds_alternative<double>(*fact.initial))) {
        fact.type = model::FactType::real;
    }
    if (!fact.values.empty()) fact.type = model::FactType::enumeration;
}

void check_item(detail::Reader& reader, const detail::Node& node, model::Ref item) {
    if (auto* fact = item.as<model::Fact>()) guess_type(reader.tree(), node, *fact);
    // The model cannot tell a goal that lacks both keys from one whose `conditions` are empty.
    const auto* goal = item.as<model::Goal>();
    if (goal && goal->conditions.empty() && goal->perform.empty() && !reader.tree().find(node, "conditions")) {
        const detail::Reader::Inside inside(reader, "conditions");
        reader.error(node, "a goal needs `conditions` to meet, or an action in `perform`; add one of the two");
    }
}

}  // namespace

File read_text(std::string text, std::string name) {
    const auto tree = std::make_shared<detail::Tree>();
    File file;
    if (parse(std::move(text), std::move(name), *tree) && decode(*tree, model::ref_to(file.document), check_item)) {
        file.coverage = tree->mistakes.empty() ? Coverage::complete : Coverage::partial;
        file.source = SourceMap(tree);
    } else {
        file.document = {};
    }
    file.has_comments = tree->has_comments;
    file.diagnostics = tree->take_mistakes();
    return file;
}

File read_file(const std::filesystem::path& path) {
    auto bytes = read_bytes(path);
    if (!bytes) return File{.diagnostics = bytes.error().diagnostics};
    return read_text(*std::move(bytes), display_name(path));
}

Result<Value> read_value(std::string text, std::string name) {
    detail::Tree tree;
    if (!parse(std::move(text), std::move(name), tree) || !tree.mistakes.empty()) return Error(tree.take_mistakes());
    return tree.to_value(tree.root);
}

Result<model::Document> from_value(const Value& value) {
    detail::Tree tree;
    detail::TreeBuilder builder(tree);
    builder.add(value);
    builder.finish();

    model::Document document;
    if (decode(tree, model::ref_to(document), check_item) && tree.mistakes.empty()) return document;
    Diagnostics diagnostics = tree.take_mistakes();
    for (Diagnostic& diagnostic : diagnostics) diagnostic.location = {};
    return Error(std::move(diagnostics));
}

Value to_value(const model::Document& document) { return detail::encode(model::ref_to(document)); }

std::string write_text(const model::Document& document) { return write_value(to_value(document)); }

}  // namespace ploy::json
