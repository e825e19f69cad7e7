#pragma once

#include <algorithm>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::test {

inline const model::Shape& innermost_of(const model::Shape& shape) {
    return shape.item != nullptr ? innermost_of(*shape.item) : shape;
}

/// The file's own table and all that it leads to, each once.
inline std::vector<const model::KeyTable*> all_tables() {
    std::vector<const model::KeyTable*> tables{&model::shape_of<model::Document>().table()};
    for (std::size_t i = 0; i < tables.size(); ++i) {
        for (const model::Key& key : tables[i]->keys) {
            if (key.shape->innermost != model::ValueKind::record) continue;
            const model::KeyTable* inner = &innermost_of(*key.shape).table();
            if (std::ranges::count(tables, inner) == 0) tables.push_back(inner);
        }
    }
    return tables;
}

}  // namespace ploy::test
