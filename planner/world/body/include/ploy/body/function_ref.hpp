#pragma once

#include <type_traits>
#include <utility>

namespace ploy::body {

template <class Signature>
class FunctionRef;

/// Borrows a callable for the length of a call. Unlike `std::function`, it never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef> && std::is_invocable_r_v<Return, const Callable&, Arguments...>)
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* borrowed, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(borrowed))(std::forward<Arguments>(arguments)...);
          }) {}

    Return operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

private:
    const void* callable_;
    Return (*call_)(const void*, Arguments...);
};

}  // namespace ploy::body
