#pragma once

#include <concepts>
#include <type_traits>

namespace orrery {

template <class Signature> class FunctionRef;

/// A parameter that takes any lambda or function, and never allocates. It refers to the lambda, so it must not be kept.
template <class R, class... Arguments> class FunctionRef<R(Arguments...)> {
public:
    template <std::invocable<Arguments...> Lambda>
        requires(!std::same_as<Lambda, FunctionRef> && !std::is_function_v<Lambda>)
    FunctionRef(const Lambda& lambda)
        : held_{.lambda = static_cast<const void*>(&lambda)}, call_([](Held held, Arguments... arguments) {
              return static_cast<R>((*static_cast<const Lambda*>(held.lambda))(arguments...));
          }) {}

    FunctionRef(R (&function)(Arguments...))
        : held_{.function = &function},
          call_([](Held held, Arguments... arguments) { return held.function(arguments...); }) {}

    R operator()(Arguments... arguments) const { return call_(held_, arguments...); }

private:
    union Held {
        const void* lambda;
        R (*function)(Arguments...);
    };

    Held held_;
    R (*call_)(Held, Arguments...);
};

} // namespace orrery
