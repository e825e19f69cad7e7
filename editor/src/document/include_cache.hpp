#pragma once

#include <QStringList>
#include <memory>

#include "ploy/json/load.hpp"

namespace ploy::editor {

/// A document together with what it includes. Included items follow the document's own in each list.
struct MergedDocument {
    model::Document document;
    /// Tells included items from the document's own.
    json::SourceMap sources;
    /// Files that cannot be included, and names that two files declare.
    Diagnostics problems;
    /// Shaped like a file, with only the included items. Null where there are none.
    Value included;
};

/// Keeps the files that a document includes, so that they are not read again on every edit.
class IncludeCache {
public:
    /// Names the including file, which may have none yet, and forgets what has been read.
    void start_from(const QString& path);
    void forget() { includes_.reset(); }
    [[nodiscard]] MergedDocument merge(model::Document own);
    /// Every file that was asked for, found or not.
    [[nodiscard]] QStringList paths() const;

private:
    QString path_;
    std::vector<std::string> names_;
    std::optional<json::Includes> includes_;
};

/// Calls `visit` with a pointer to each list of a document that includes add to.
template <class Visit>
void each_shared_list(const Visit& visit) {
    visit(&model::Document::facts);
    visit(&model::Document::actions);
    visit(&model::Document::goals);
    visit(&model::Document::parts);
    visit(&model::Document::agents);
    visit(&model::Document::thing_types);
    visit(&model::Document::lists);
    visit(&model::Document::curves);
}

}  // namespace ploy::editor
