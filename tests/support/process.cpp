#include "process.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace orrery::test {

Process::Process(std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    std::transform(command.begin(), command.end(), arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, scratch_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, scratch_.write("err", "").c_str(), O_WRONLY, 0);
    if (posix_spawnp(&id_, command.at(0).c_str(), &files, nullptr, arguments.data(), environ) != 0) {
        ADD_FAILURE() << "cannot start " << command[0];
        id_ = 0;
    }
    posix_spawn_file_actions_destroy(&files);
}

Process::~Process() {
    signal(SIGTERM);
    if (id_ != 0) waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

Finished Process::wait() {
    int status = 0;
    if (id_ == 0 || waitpid(std::exchange(id_, 0), &status, 0) < 0) return {127, "", ""};
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), readText(scratch_.path("err"))};
}

testing::AssertionResult refused(const Finished& finished, int status, std::string_view part) {
    if (finished.status == status && std::count(finished.err.begin(), finished.err.end(), '\n') == 1)
        return contains(finished.err, part);
    return testing::AssertionFailure() << "exit status " << finished.status << " after: " << finished.err;
}

std::string jsonField(const std::string& json, std::string_view key) {
    const std::string label = concat('"', key, "\":");
    const std::size_t at = json.find(label);
    if (at == std::string::npos) return concat("(no ", key, " in ", json, ")");
    std::string value = json.substr(at + label.size(), json.find_first_of(",}", at) - at - label.size());
    std::erase(value, '"');
    return value;
}

} // namespace orrery::test
