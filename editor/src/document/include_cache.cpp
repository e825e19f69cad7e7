#include "document/include_cache.hpp"

#include "ploy/json/write.hpp"

namespace ploy::editor {

void IncludeCache::start_from(const QString& path) {
    path_ = path;
    forget();
}

MergedDocument IncludeCache::merge(model::Document own) {
    if (own.include.empty()) {
        forget();
        return {std::move(own)};
    }
    if (!includes_ || names_ != own.include) includes_ = json::Includes::read(own.include, path_.toStdU16String());
    names_ = own.include;
    json::File all = includes_->merge({.document = own});
    model::Document rest;
    each_shared_list([&](auto list) {
        (rest.*list).assign((all.document.*list).begin() + std::ssize(own.*list), (all.document.*list).end());
    });
    return {std::move(all.document), std::move(all.source), std::move(all.diagnostics), json::to_value(rest)};
}

QStringList IncludeCache::paths() const {
    QStringList all;
    for (std::size_t i = 0; includes_ && i < includes_->paths().size(); ++i) {
        all.append(QString::fromStdU16String(includes_->paths()[i].u16string()));
    }
    return all;
}

}  // namespace ploy::editor
