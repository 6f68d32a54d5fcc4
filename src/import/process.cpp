#include "process.hpp"

#include <orrery/import/convert.hpp>

#include <system_error>
#include <thread>

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace orrery {
namespace {

/// As CommandLineToArgvW undoes it: backslashes count double only before a quote.
std::wstring inQuotes(const std::string& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : pathOf(word).wstring()) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L"\" ";
}

} // namespace

Result<ProcessEnd> runProcess(const std::vector<std::string>& command, const Path& output, std::chrono::seconds limit) {
    std::wstring line;
    for (const std::string& word : command) line += inQuotes(word);
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const HANDLE file =
        CreateFileW(output.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                    CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdOutput = start.hStdError = file;
    PROCESS_INFORMATION child{};
    const bool started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr,
                                        nullptr, &start, &child);
    const auto error = static_cast<int>(GetLastError());
    CloseHandle(file);
    if (!started) return fail("cannot run ", command[0], ": ", std::system_category().message(error));

    ProcessEnd end{WaitForSingleObject(child.hProcess, static_cast<DWORD>(limit.count() * 1000)) == WAIT_TIMEOUT};
    if (end.timedOut && TerminateProcess(child.hProcess, 1)) WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    if (status != 0) end.fault = concat("status 0x", toHex(status).substr(8));
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return end;
}

void confineThisProcess(std::chrono::seconds limit) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    std::thread{[limit] {
        std::this_thread::sleep_for(limit);
        std::_Exit(1);
    }}.detach();
}

} // namespace orrery

#else

#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define ORRERY_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define ORRERY_SANITIZED
#endif
#endif

namespace orrery {

Result<ProcessEnd> runProcess(const std::vector<std::string>& command, const Path& output, std::chrono::seconds limit) {
    std::vector<std::string> words = command;
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return fail("cannot run ", command[0], ": ", std::generic_category().message(error));

    ProcessEnd end;
    int status = 0;
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() > deadline) end.timedOut = kill(child, SIGKILL) == 0;
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    if (WIFSIGNALED(status)) end.fault = concat("signal ", WTERMSIG(status));
    if (WIFEXITED(status) && WEXITSTATUS(status) != 0) end.fault = concat("status ", WEXITSTATUS(status));
    return end;
}

void confineThisProcess(std::chrono::seconds limit) {
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
#ifndef ORRERY_SANITIZED // which reserves terabytes
    const rlimit memory{rlim_t{4096} * mebibyte, rlim_t{4096} * mebibyte};
    setrlimit(RLIMIT_DATA, &memory);
#endif
    alarm(static_cast<unsigned>(limit.count()));
}

} // namespace orrery

#endif
