// All that differs from one operating system to another.
#pragma once

#include <pthread.h>

#include <mutex>

namespace subword {

// One lock for the whole process, to be held for a few instructions. A fork waits until it is free,
// because the child would have no thread to release it.
inline std::mutex& brief_lock() {
  static std::mutex lock;
  auto release = [] { lock.unlock(); };
  [[maybe_unused]] static int registered = pthread_atfork([] { lock.lock(); }, release, release);
  return lock;
}

}  // namespace subword
