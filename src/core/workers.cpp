#include <orrery/core/workers.hpp>

#include <algorithm>

#ifndef __EMSCRIPTEN__
#include <orrery/core/assert.hpp>
#include <orrery/core/log.hpp>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>
#endif

namespace orrery {

#ifdef __EMSCRIPTEN__

class Workers::Crew {
public:
    explicit Crew(std::size_t) {}
    static std::size_t cores() { return 1; }
    static void run(std::size_t, Task, const Task*) {}
};

#else

/// The threads besides the caller's. Each takes the next task that nobody has, so one that wakes late does fewer, and
/// the caller never waits for one that has not woken.
class Workers::Crew {
public:
    explicit Crew(std::size_t threads) {
        try {
            for (std::size_t thread = 1; thread < threads; ++thread) threads_.emplace_back(&Crew::serve, this, thread);
        } catch (const std::system_error& error) {
            logWarning("only ", threads_.size() + 1, " of ", threads, " threads will share the work: ", error.what());
        }
    }

    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    ~Crew() {
        {
            const std::scoped_lock lock{mutex_};
            stopping_ = true;
        }
        posted_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    static std::size_t cores() { return std::thread::hardware_concurrency(); }

    void run(std::size_t tasks, Task work, const Task* finish) {
        Job job{tasks, work, finish};
        post(&job);
        posted_.notify_all();
        job.help(0);
        post(nullptr);
        waitUntil([&] { return job.helpers == 0; });
    }

private:
    /// For waits of less than a task, which is about as long as falling asleep and waking would take.
    template <class Condition> static void waitUntil(Condition condition) {
        while (!condition()) std::this_thread::yield();
    }

    struct Job {
        std::size_t tasks;
        Task work;
        const Task* finish;
        std::atomic<std::size_t> taken = 0;
        std::atomic<std::size_t> finished = 0;
        std::atomic<std::size_t> helpers = 0;

        void help(std::size_t thread) {
            for (std::size_t task = taken++; task < tasks; task = taken++) {
                work(task, thread);
                if (finish == nullptr) continue;
                waitUntil([&] { return finished == task; });
                (*finish)(task, thread);
                ++finished;
            }
        }
    };

    void post(Job* job) {
        const std::scoped_lock lock{mutex_};
        ORRERY_ASSERT(job == nullptr || job_ == nullptr, "Workers::run: another job is running");
        job_ = job;
    }

    /// Sleeps until there are tasks to take, and joins their job. Null when it is time to stop.
    Job* nextJob() {
        std::unique_lock lock{mutex_};
        posted_.wait(lock, [&] { return stopping_ || (job_ != nullptr && job_->taken < job_->tasks); });
        if (stopping_) return nullptr;
        ++job_->helpers;
        return job_;
    }

    void serve(std::size_t thread) {
        while (Job* job = nextJob()) {
            job->help(thread);
            --job->helpers;
        }
    }

    std::mutex mutex_;
    std::condition_variable posted_;
    Job* job_ = nullptr;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

#endif

Workers::Workers(std::size_t threads)
    : threads_(std::clamp<std::size_t>(threads > 0 ? threads : Crew::cores(), 1, maxThreads)) {}

Workers::~Workers() = default;

void Workers::run(std::size_t tasks, Task work, const Task* finish) {
    if (threads() > 1 && tasks > 1) {
        if (!crew_) crew_ = std::make_unique<Crew>(threads());
        crew_->run(tasks, work, finish);
        return;
    }
    for (std::size_t task = 0; task < tasks; ++task) {
        work(task, 0);
        if (finish != nullptr) (*finish)(task, 0);
    }
}

} // namespace orrery
