// `orrery pack` as a program of its own, which is quick to build since it has no games.
#include <orrery/core/program.hpp>
#include <orrery/import/pack.hpp>

int main(int argc, char** argv) {
    return orrery::packCommand(argc, argv, {{orrery::programPath()}});
}
