#include <memory>

#include "document_fields.hpp"
#include "ploy/json/read.hpp"
#include "ploy/json/write.hpp"
#include "syntax.hpp"

namespace ploy::json {
namespace {

/// False where the document holds nothing worth looking at.
bool decode_document(detail::Tree& tree, detail::Mistakes& mistakes, model::Document& document) {
    detail::Reader reader(tree, mistakes);
    if (!check_version(reader)) return false;
    decode(reader, tree.root, {}, document);
    return !reader.gave_up();
}

}  // namespace

File read_text(std::string text, std::string name) {
    const auto tree = std::make_shared<detail::Tree>();
    detail::Mistakes mistakes;
    File file;
    if (parse(std::move(text), std::move(name), *tree, mistakes) && decode_document(*tree, mistakes, file.document)) {
        file.coverage = mistakes.size() == 0 ? Coverage::complete : Coverage::partial;
        file.source = SourceMap(tree);
    } else {
        file.document = {};
    }
    file.has_comments = tree->has_comments;
    file.diagnostics = mistakes.take(*tree);
    return file;
}

File read_file(const std::filesystem::path& path) {
    auto bytes = read_bytes(path);
    if (!bytes) return File{.diagnostics = bytes.error().diagnostics};
    return read_text(*std::move(bytes), display_name(path));
}

Result<Value> read_value(std::string text, std::string name) {
    detail::Tree tree;
    detail::Mistakes mistakes;
    if (!parse(std::move(text), std::move(name), tree, mistakes) || mistakes.size() > 0) {
        return Error(mistakes.take(tree));
    }
    return tree.to_value(tree.root);
}

Result<model::Document> from_value(const Value& value) {
    detail::Tree tree;
    detail::TreeBuilder builder(tree);
    builder.add(value);
    builder.finish();

    detail::Mistakes mistakes;
    model::Document document;
    if (decode_document(tree, mistakes, document) && mistakes.size() == 0) return document;
    Diagnostics diagnostics = mistakes.take(tree);
    for (Diagnostic& diagnostic : diagnostics) diagnostic.location = {};
    return Error(std::move(diagnostics));
}

Value to_value(const model::Document& document) { return encode(document, detail::Key{}); }

std::string write_text(const model::Document& document) { return write_value(to_value(document)); }

}  // namespace ploy::json
