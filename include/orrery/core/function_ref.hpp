#pragma once

#include <concepts>
#include <type_traits>

namespace orrery {

template <class Signature> class FunctionRef;

/// A parameter that takes any lambda, and never allocates. It refers to the lambda, so it must not be kept.
template <class R, class... Arguments> class FunctionRef<R(Arguments...)> {
public:
    template <std::invocable<Arguments...> Function>
        requires(!std::same_as<Function, FunctionRef>)
    FunctionRef(const Function& function)
        : function_(static_cast<const void*>(&function)), call_([](const void* held, Arguments... arguments) {
              return static_cast<R>((*static_cast<const Function*>(held))(arguments...));
          }) {}

    R operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    const void* function_;
    R (*call_)(const void*, Arguments...);
};

} // namespace orrery
