#include "child.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

} // namespace

Child::Child(std::vector<std::string> command, std::vector<std::string> variables) {
    for (char** own = environ; *own != nullptr; ++own) {
        const std::string_view variable = *own;
        const auto replaces = [&](const std::string& given) {
            return given.starts_with(variable.substr(0, variable.find('=') + 1));
        };
        if (std::none_of(variables.begin(), variables.end(), replaces)) variables.emplace_back(variable);
    }

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (posix_spawnp(&id_, command[0].c_str(), &actions, nullptr, pointersTo(command).data(),
                     pointersTo(variables).data()) != 0)
        id_ = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    output_ = fdopen(ends[0], "r");
}

Child::~Child() {
    if (id_ > 0 && kill(id_, SIGTERM) == 0) waitpid(id_, nullptr, 0);
    if (output_ != nullptr) std::fclose(output_);
}

std::string Child::readLine() {
    std::array<char, 1024> line{};
    if (output_ == nullptr || std::fgets(line.data(), line.size(), output_) == nullptr) return {};
    const std::string text = line.data();
    return text.substr(0, text.find('\n'));
}

std::size_t Child::peakBytes() const {
    std::ifstream status{"/proc/" + std::to_string(id_) + "/status"};
    std::size_t kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kibibytes;
    }
    return kibibytes * 1024;
}

Home::Home() : path_(std::filesystem::temp_directory_path() / "orrery-bench-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) path_.clear();
}

Home::~Home() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

// NOLINTBEGIN(concurrency-mt-unsafe): there is one thread so far
Display::Display() {
    if (const char* name = std::getenv("DISPLAY"); name != nullptr && *name != 0) return;
    const std::vector<std::string> command{"Xvfb",     "-displayfd", "1", "-nolisten",  "tcp",
                                           "-noreset", "-screen",    "0", "1280x720x24"};
    const std::string number = server_.emplace(command).readLine();
    open_ = !number.empty();
    if (open_) setenv("DISPLAY", (":" + number).c_str(), 1);
}
// NOLINTEND(concurrency-mt-unsafe)

} // namespace bench
