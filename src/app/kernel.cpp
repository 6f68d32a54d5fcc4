#include <orrery/app/kernel.hpp>

#include <algorithm>

namespace orrery {

TaskId Kernel::add(int priority, std::function<void()> run) {
    const auto later =
        std::find_if(tasks_.begin(), tasks_.end(), [&](const Task& task) { return task.priority > priority; });
    return tasks_.insert(later, {TaskId{++added_}, priority, State::running, std::move(run)})->id;
}

void Kernel::set(TaskId task, State state) {
    for (Task& candidate : tasks_) {
        if (candidate.id == task && candidate.state != State::stopped) candidate.state = state;
    }
}

void Kernel::runFrame() {
    const TaskId newest{added_};
    for (const Task& task : tasks_) {
        if (task.state == State::running && task.id <= newest) task.run();
    }
    tasks_.remove_if([](const Task& task) { return task.state == State::stopped; });
}

} // namespace orrery
