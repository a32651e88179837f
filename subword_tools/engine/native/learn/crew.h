// Runs many short jobs on several threads, one job after another.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace subword {

// Divides each job into a fixed number of parts. The calling thread does part 0, and each other
// part has a helper thread.
//
// A job may take only microseconds, which is less than it takes to wake a thread. So the helpers
// never sleep, and a crew must not outlive the call into the engine that made it. If a helper is
// late, because its core is busy, the caller does that part too.
class Crew {
 public:
  explicit Crew(size_t parts) : parts_(parts) {
    helpers_.reserve(parts);
    try {
      for (size_t part = 1; part < parts; ++part) {
        helpers_.emplace_back([this, part] { help_with(part); });
      }
    } catch (const std::exception&) {
      // No thread is to be had. The caller will do the parts that have no helper.
    }
  }

  ~Crew() {
    is_dismissed_ = true;
    for (std::thread& helper : helpers_) {
      helper.join();
    }
  }

  // Calls job(part) for each part, and waits for them all. Then throws if any of them did.
  template <class Job>
  void run(const Job& job) {
    const std::function<void(size_t)> any_job = std::cref(job);  // which allocates nothing
    for (Part& part : parts_) {
      part.job = &any_job;
      part.state.store(kOffered, std::memory_order_release);
    }
    for (size_t part = 0; part < parts_.size(); ++part) {
      do_if_offered(part);
    }
    for (Part& part : parts_) {
      // The wait is nearly always brief. To yield at once could lose the core for milliseconds.
      for (size_t looks = 0; part.state != kDone; ++looks) {
        if (looks > kPatience) {
          std::this_thread::yield();
        }
      }
    }
    for (Part& part : parts_) {
      if (part.error) {
        std::rethrow_exception(part.error);
      }
    }
  }

 private:
  static constexpr size_t kPatience = 1 << 20;  // looks

  enum State { kDone, kOffered, kTaken };

  struct alignas(64) Part {  // a cache line each, so that the threads do not slow one another
    std::atomic<State> state{kDone};
    const std::function<void(size_t)>* job = nullptr;
    std::exception_ptr error;
  };

  void help_with(size_t part) {
    while (!is_dismissed_) {
      do_if_offered(part);
      std::this_thread::yield();
    }
  }

  void do_if_offered(size_t number) {
    Part& part = parts_[number];
    State offered = kOffered;
    if (part.state != kOffered || !part.state.compare_exchange_strong(offered, kTaken)) {
      return;
    }
    try {
      (*part.job)(number);
    } catch (...) {
      part.error = std::current_exception();
    }
    part.state.store(kDone, std::memory_order_release);
  }

  std::vector<Part> parts_;
  std::vector<std::thread> helpers_;
  std::atomic<bool> is_dismissed_{false};
};

}  // namespace subword
