// `orrery pack` as a program of its own, which is quick to build since it has no games.
#include <orrery/core/detail/program.hpp>
#include <orrery/import/pack.hpp>

int main(int argc, char** argv) {
    return orrery::detail::packCommand(argc, argv, {{orrery::detail::programPath()}});
}
