#include "pool.hpp"

#include <sys/resource.h>

namespace orrery::scores {

Pool::Pool(std::size_t threads, std::size_t capacity, [[maybe_unused]] Priority priority) : capacity_(capacity) {
    for (std::size_t i = 0; i < threads; ++i) {
        threads_.emplace_back([=, this] {
#ifdef __linux__ // where each thread has a niceness of its own
            if (priority == Priority::low) setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);
#endif
            work();
        });
    }
}

Pool::~Pool() {
    {
        const std::scoped_lock lock{mutex_};
        closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

bool Pool::offer(std::function<void()> job) {
    {
        const std::scoped_lock lock{mutex_};
        if (jobs_.size() >= capacity_) return false;
        jobs_.push_back(std::move(job));
    }
    changed_.notify_one();
    return true;
}

std::size_t Pool::waiting() const {
    const std::scoped_lock lock{mutex_};
    return jobs_.size();
}

void Pool::work() {
    while (true) {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
        if (jobs_.empty()) return;
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
    }
}

} // namespace orrery::scores
