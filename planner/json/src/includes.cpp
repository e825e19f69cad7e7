#include "ploy/json/load.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "tree.hpp"

namespace ploy::json {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_included_files = 256;
/// Lower than the limit for one file, since the limit on items is counted file by file.
constexpr std::size_t most_included_bytes = std::size_t{16} << 20U;

std::string shown(const fs::path& path) { return display_name(path.lexically_normal()); }

std::string spelling_fault(std::string_view name) {
    if (name.empty()) return "this names no file; give a path such as `parts.ploy.json`";
    if (name.find('\\') != std::string_view::npos) return "write `/` between folders, which works on every system";
    if (name.find('\0') != std::string_view::npos) return "a path cannot hold a null character; remove it";
    return {};
}

/// A pipe or a device could keep the reader waiting for ever.
Result<std::string> read_plain_file(const fs::path& path) {
    std::error_code unknown;
    if (fs::is_other(path, unknown)) return Error("it is not an ordinary file");
    return read_bytes(path);
}

}  // namespace

/// Reads files depth first, in the order in which they are named.
class Includes::Walk {
public:
    Walk(Includes& out, const ByteSource& source) : out_(out), source_(source) {}

    /// `places` is the source map of the file at `path`. It is empty for the first file.
    void visit(std::span<const std::string> names, const fs::path& path, const SourceMap& places) {
        open_.push_back({identity(path), display_name(path.filename())});
        for (std::size_t i = 0; i < names.size() && !past_limit_; ++i) {
            const Path entry = Path() / "include" / i;
            if (open_.size() == 1) first_entry_ = entry;
            const Result<> followed = i < most_included_files ? follow(names[i], path) : too_many();
            if (followed) continue;
            out_.mistakes_.push_back(
                {.message = followed.error().message(), .path = first_entry_, .location = places.locate(entry)});
        }
        open_.pop_back();
    }

private:
    struct Open {
        fs::path identity;
        std::string name;
    };

    Result<> follow(const std::string& name, const fs::path& from) {
        if (std::string fault = spelling_fault(name); !fault.empty()) return Error(std::move(fault));
        if (from.empty() && !source_) {
            return Error("cannot include " + text::quote(name) + " in a text that has no folder; save it as a file");
        }
        const fs::path path = from.parent_path() / std::u8string(name.begin(), name.end());
        const fs::path id = identity(path);
        if (const auto again = std::ranges::find(open_, id, &Open::identity); again != open_.end()) {
            return cycle({again, open_.end()});
        }
        if (!seen_.insert(id).second) return {};
        if (seen_.size() > most_included_files) return too_many();
        if (open_.size() > limits::nesting) return limit(std::to_string(limits::nesting) + " levels");

        out_.paths_.push_back(path);
        auto bytes = source_ ? source_(path.lexically_normal()) : read_plain_file(path);
        if (!bytes) {
            const Diagnostics& causes = bytes.error().diagnostics;
            return Error("cannot include `" + shown(path) + "`" + (causes.empty() ? "" : ": " + causes[0].message));
        }
        bytes_ += bytes->size();
        if (bytes_ > most_included_bytes) return limit(std::to_string(most_included_bytes >> 20U) + " MiB together");
        take(read_text(*std::move(bytes), shown(path)), path);
        return {};
    }

    void take(File file, const fs::path& path) {
        for (Diagnostic& mistake : file.diagnostics) {
            mistake.path = first_entry_;
            out_.mistakes_.push_back(std::move(mistake));
        }
        const std::vector<std::string> names = std::move(file.document.include);
        const SourceMap places = file.source;
        out_.files_.push_back(std::move(file));
        visit(names, path, places);
    }

    [[nodiscard]] fs::path identity(const fs::path& path) const {
        std::error_code unknown;
        const fs::path real = source_ ? fs::path() : fs::weakly_canonical(fs::absolute(path, unknown), unknown);
        return real.empty() ? path.lexically_normal() : real;
    }

    static Error cycle(std::span<const Open> files) {
        if (files.size() == 1) return Error("a file cannot include itself; remove this");
        std::string chain;
        for (const Open& file : files)
            chain += text::quote(file.name) + (chain.empty() ? " includes " : ", which includes ");
        return Error("the includes form a cycle: " + chain + text::quote(files.front().name) +
                     "; move what they share into a file of its own");
    }

    Result<> limit(const std::string& most) {
        past_limit_ = true;
        return Error("the includes are past the limit of " + most + "; include less");
    }
    Result<> too_many() { return limit(std::to_string(most_included_files) + " files"); }

    Includes& out_;
    const ByteSource& source_;
    std::vector<Open> open_;
    std::set<fs::path> seen_;
    /// The entry in the first file's list that led to where the walk is.
    Path first_entry_;
    std::size_t bytes_ = 0;
    bool past_limit_ = false;
};

class Includes::Merger {
public:
    Merger(const std::vector<File>& files, File& own) : files_(files), own_(own) {
        own.source.included_items_ = included_items_;
    }

    template <class Item>
    void append(std::vector<Item> model::Document::* list, std::string_view key, std::string_view noun) {
        std::vector<Item>& merged = own_.document.*list;
        std::map<std::string, std::size_t> earlier;
        for (const File& file : files_) {
            // A name that one file repeats is left for validation, which reports it in that file.
            for (std::size_t i = earlier.size(); i < merged.size(); ++i) earlier.emplace(merged[i].name, i);
            const std::vector<Item>& items = file.document.*list;
            for (std::size_t i = 0; i < items.size(); ++i) {
                const Path there = Path() / key / i;
                if (const auto clash = earlier.find(items[i].name); clash != earlier.end()) {
                    report_clash(noun, clash->first, Path() / key / clash->second, file.source, there);
                    continue;
                }
                included_items_->items.emplace(Path() / key / merged.size(),
                                               detail::IncludedItems::Place{file.source.tree_, there});
                merged.push_back(items[i]);
            }
        }
    }

private:
    void report_clash(std::string_view noun, const std::string& name, const Path& first, const SourceMap& other,
                      const Path& second) {
        // Locating each costs a pass over a text, and one file included under two names could have thousands.
        constexpr std::size_t most_clashes = 20;
        if (++clashes_ > most_clashes) return;
        const SourceLocation at = other.locate(second / "name");
        own_.diagnostics.push_back({.message = "the " + std::string(noun) + " " + text::quote(name) +
                                               " is also declared at " + at.file + ":" + std::to_string(at.line) +
                                               "; rename or remove one",
                                    .path = first / "name"});
    }

    const std::vector<File>& files_;
    File& own_;
    std::shared_ptr<detail::IncludedItems> included_items_ = std::make_shared<detail::IncludedItems>();
    std::size_t clashes_ = 0;
};

Includes Includes::read(std::span<const std::string> names, const fs::path& path, const ByteSource& source) {
    Includes includes;
    Walk(includes, source).visit(names, path, {});
    return includes;
}

File Includes::merge(File own) const {
    own.document.include.clear();
    own.diagnostics.insert(own.diagnostics.end(), mistakes_.begin(), mistakes_.end());
    Merger merger(files_, own);
    merger.append(&model::Document::facts, "facts", "fact");
    merger.append(&model::Document::actions, "actions", "action");
    merger.append(&model::Document::goals, "goals", "goal");
    merger.append(&model::Document::parts, "parts", "part");
    merger.append(&model::Document::thing_types, "thing_types", "thing type");
    merger.append(&model::Document::lists, "lists", "list");
    merger.append(&model::Document::curves, "curves", "curve");
    merger.append(&model::Document::agents, "agents", "agent");
    own.source.locate(own.diagnostics);
    return own;
}

}  // namespace ploy::json
