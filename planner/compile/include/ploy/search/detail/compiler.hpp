#pragma once

#include <memory>

#include "ploy/search/compile.hpp"

namespace ploy::detail {

/// Compiles many agents of one document. What they have in common is worked out once, and their Domains share it.
class Compiler {
public:
    /// The document, and any registry in `options`, must outlive it.
    Compiler(const model::Document& document, const CompileOptions& options);
    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;
    ~Compiler();

    /// The document's agent of this name, or its first if the name is empty, or its implicit one.
    [[nodiscard]] Result<const model::Agent*> find(std::string_view agent) const;
    /// The agent need not be in the document.
    [[nodiscard]] Result<Domain> compile(const model::Agent& agent);
    /// An estimate of what all the Domains that it has given hold, without their tables.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Common;
    std::unique_ptr<Common> common_;
};

/// Why a file could not give the parameter its default, with paths from the default. Names, expressions and a
/// component's parameters are not checked, since they may be declared later.
[[nodiscard]] Diagnostics check_default(const ParameterSpec& spec);

/// The one agent of a file that lists none.
[[nodiscard]] const model::Agent& implicit_agent();

/// Where a Domain's agent, or the one that it is a build of, is written.
[[nodiscard]] const Path& agent_path(const Domain& domain);

}  // namespace ploy::detail
