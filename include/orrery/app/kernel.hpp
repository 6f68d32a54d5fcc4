#pragma once

#include <cstdint>
#include <functional>
#include <list>

namespace orrery {

/// A handle to a task. Once the task is stopped, the kernel ignores it.
enum class TaskId : std::uint32_t { none };

/// Runs a short list of tasks, once each a frame: lower priorities first, and equal ones in the order of adding.
///
/// A task may add, suspend, resume and stop any task, itself too. One that is added runs from the next frame on.
class Kernel {
public:
    TaskId add(int priority, std::function<void()> run);

    void suspend(TaskId task) { set(task, State::suspended); }
    void resume(TaskId task) { set(task, State::running); }
    void stop(TaskId task) { set(task, State::stopped); }

    void runFrame();

private:
    enum class State { running, suspended, stopped };

    struct Task {
        TaskId id;
        int priority;
        State state;
        std::function<void()> run;
    };

    void set(TaskId task, State state);

    std::list<Task> tasks_; ///< a list, so that adding moves no task that is running
    std::uint32_t added_ = 0;
};

} // namespace orrery
