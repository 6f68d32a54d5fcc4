#include "ffmpeg.hpp"

#include <system_error>
#include <utility>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace orrery {

Ffmpeg::Ffmpeg(std::vector<std::string> arguments) : messages_(std::tmpfile()) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-hide_banner", "-loglevel", "error"});
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

    // A socket in place of a pipe, since writing to one that has closed can be kept from raising a signal.
    std::array<int, 2> ends{};
    if (messages_ == nullptr || socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        startError_ = errno;
        return;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    for (const int output : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&actions, fileno(messages_), output);
    startError_ = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    input_ = ends[0];
}

Ffmpeg::~Ffmpeg() {
    if (input_ >= 0) static_cast<void>(finish());
    if (messages_ != nullptr) std::fclose(messages_);
}

bool Ffmpeg::write(ByteSpan bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
    }
    return true;
}

Result<> Ffmpeg::finish() {
    if (input_ >= 0) close(std::exchange(input_, -1));
    if (startError_ != 0)
        return fail("video needs the ffmpeg program, which cannot be started: ",
                    std::generic_category().message(startError_));
    int status = 0;
    if (waitpid(process_, &status, 0) == process_ && status == 0) return {};

    std::array<char, 400> line{};
    const bool said =
        std::fseek(messages_, 0, SEEK_SET) == 0 && std::fgets(line.data(), line.size(), messages_) != nullptr;
    const std::string_view message = said ? line.data() : "it gave no reason";
    return fail("ffmpeg failed: ", message.substr(0, message.find('\n')));
}

} // namespace orrery
