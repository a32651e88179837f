// All that differs from one operating system to another.
#pragma once

#ifndef _WIN32
#include <pthread.h>
#include <sys/mman.h>
#endif

#include <atomic>
#include <cstdlib>
#include <mutex>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace subword {

// The one lock of the whole process, to be held for a few instructions. A fork waits until it is
// free, because the child would have no thread to release it.
inline std::mutex brief_lock;

// 1 in the process that loaded the engine, 2 in a child forked from it, and so on.
inline std::atomic<unsigned> process_generation{1};

#ifndef _WIN32
// This runs when the engine is loaded. On first use, it would need a lock that a fork can inherit.
inline const int fork_handlers =
    pthread_atfork([] { brief_lock.lock(); }, [] { brief_lock.unlock(); },
                   [] {
                     ++process_generation;
                     brief_lock.unlock();
                   });
#endif

// A job that only one thread does at a time, and that the others skip rather than wait for. In a
// forked child it is free, even if a thread of the parent was doing it.
class SoleJob {
 public:
  // Returns true if this thread now has the job, which it must then unlock.
  bool try_lock() {
    unsigned ours = process_generation;
    return taken_in_.exchange(ours) != ours;
  }

  void unlock() { taken_in_ = 0; }

 private:
  std::atomic<unsigned> taken_in_{0};  // the generation of the process that took it, or 0
};

// map_pages() returns zero-filled pages for a large array, or null if there is no memory.
// unmap_pages() frees them. They use calloc on Windows, and under the address sanitizer, which does
// not check the bounds of memory from mmap.
#if defined(_WIN32) || defined(__SANITIZE_ADDRESS__)
inline void* map_pages(size_t bytes) { return std::calloc(bytes, 1); }
inline void unmap_pages(void* pages, size_t) { std::free(pages); }
#else
inline void* map_pages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (pages == MAP_FAILED) {
    return nullptr;
  }
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return pages;
}
inline void unmap_pages(void* pages, size_t bytes) { munmap(pages, bytes); }
#endif

// Makes mapped pages longer without copying them. Returns null if that cannot be done.
#if defined(MREMAP_MAYMOVE) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
inline void* extend_pages(void* pages, size_t bytes, size_t wanted) {
  pages = mremap(pages, bytes, wanted, MREMAP_MAYMOVE);
  return pages == MAP_FAILED ? nullptr : pages;
}
#else
inline void* extend_pages(void*, size_t, size_t) { return nullptr; }
#endif

// Gives the freed memory that the C library still holds back to the system. It takes milliseconds.
#ifdef __GLIBC__
inline void release_freed_memory() { malloc_trim(0); }
#else
inline void release_freed_memory() {}
#endif

}  // namespace subword
