// Runs one job after another, each divided among the same few threads.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace subword {

// Does each job in a fixed number of parts, on the calling thread and on helper threads.
//
// The helpers sleep between jobs. Any thread takes the next part that nobody has started, so if a
// helper wakes late, because its core is busy, the caller does not wait for it.
class Crew {
 public:
  explicit Crew(size_t parts) : parts_(parts), started_(parts) {
    helpers_.reserve(parts);
    try {
      while (helpers_.size() + 1 < parts) {
        helpers_.emplace_back([this] { help(); });
      }
    } catch (const std::exception&) {
      // No thread is to be had. The caller will do more of the parts.
    }
  }

  ~Crew() {
    {
      Lock lock(mutex_);
      is_dismissed_ = true;
    }
    has_news_.notify_all();
    for (std::thread& helper : helpers_) {
      helper.join();
    }
  }

  // Calls job(part) for each part, and waits for them all. Then throws if any of them did.
  template <class Job>
  void run(const Job& job) {
    Lock lock(mutex_);
    job_ = std::cref(job);  // which allocates nothing
    started_ = 0;
    finished_ = 0;
    has_news_.notify_all();
    do_parts(lock);
    is_done_.wait(lock, [&] { return finished_ == parts_; });
    if (error_) {
      std::rethrow_exception(error_);
    }
  }

  // Calls job(part) for each part on this thread. It is for a job too short to wake a helper for.
  template <class Job>
  void run_alone(const Job& job) const {
    for (size_t part = 0; part < parts_; ++part) {
      job(part);
    }
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void help() {
    Lock lock(mutex_);
    while (!is_dismissed_) {
      if (started_ < parts_) {
        do_parts(lock);
        is_done_.notify_one();
      } else {
        has_news_.wait(lock);
      }
    }
  }

  // Does parts until all have been started. The lock is released during each.
  void do_parts(Lock& lock) {
    while (started_ < parts_) {
      size_t part = started_++;
      std::exception_ptr error;
      lock.unlock();
      try {
        job_(part);
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      if (error) {
        error_ = error;
      }
      ++finished_;
    }
  }

  const size_t parts_;
  std::vector<std::thread> helpers_;
  std::condition_variable has_news_;  // there is a job, or the crew is dismissed
  std::condition_variable is_done_;

  std::mutex mutex_;  // guards all that follows
  std::function<void(size_t)> job_;
  size_t started_;       // parts of the job
  size_t finished_ = 0;  // of those
  std::exception_ptr error_;
  bool is_dismissed_ = false;
};

}  // namespace subword
