#pragma once

#include <orrery/core/function_ref.hpp>

#include <cstddef>
#include <memory>

namespace orrery {

/// Threads that share out large jobs. None is started until a job of several tasks comes, and they sleep between jobs.
/// On the web there are none, and the caller does every task.
///
/// One thread at a time may use it, and a task may not start another job.
class Workers {
public:
    /// `thread` is below `threads()`, and no two tasks that run at once have the same, so it can choose scratch memory.
    using Task = FunctionRef<void(std::size_t task, std::size_t thread)>;

#ifdef __EMSCRIPTEN__
    static constexpr std::size_t maxThreads = 1;
#else
    static constexpr std::size_t maxThreads = 16;
#endif

    /// `threads` counts the caller's own. 0 is one for each core.
    explicit Workers(std::size_t threads = 0);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    std::size_t threads() const { return maxThreads > 1 ? threads_ : 1; }
    bool started() const { return crew_ != nullptr; }

    /// Calls `work` for each task from 0 up to `tasks`, in any order, and returns when all are done.
    void run(std::size_t tasks, Task work) { run(tasks, work, nullptr); }

    /// The thread that did a task's `work` then calls `finish` for it. Those calls come one at a time and in the order
    /// of the tasks, so what they build is the same for any number of threads.
    void run(std::size_t tasks, Task work, Task finish) { run(tasks, work, &finish); }

private:
    class Crew;

    void run(std::size_t tasks, Task work, const Task* finish);

    std::size_t threads_;
    std::unique_ptr<Crew> crew_;
};

} // namespace orrery
