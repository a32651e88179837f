// Memory for the big tables. First-touch page faults cost more than the work done on a fresh
// page, so large allocations ask for huge pages.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

// A zero-filled array of plain values. Pages that are never touched cost nothing.
template <class T>
class Array {
 public:
  explicit Array(size_t size = 0) : size_(size) {
    size_t bytes = size * sizeof(T);
    if (bytes < kMappedFrom) {
      memory_ = {std::calloc(bytes + !bytes, 1), Release{0}};
      if (!memory_) throw std::bad_alloc();
      data_ = static_cast<T*>(memory_.get());
      return;
    }
    size_t mapped = bytes + kHugePage;  // room to start on a huge page
    void* start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    memory_ = {start, Release{mapped}};
    data_ = static_cast<T*>(std::align(kHugePage, bytes, start, mapped));
#ifdef MADV_HUGEPAGE
    madvise(data_, bytes, MADV_HUGEPAGE);
#endif
  }

  size_t size() const { return size_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](size_t i) const { return data_[i]; }

 private:
  static constexpr size_t kHugePage = 2 << 20;
#ifdef __SANITIZE_ADDRESS__
  static constexpr size_t kMappedFrom = SIZE_MAX;  // the sanitizer guards only the heap
#else
  static constexpr size_t kMappedFrom = kHugePage;
#endif

  struct Release {
    size_t mapped;
    void operator()(void* start) const { mapped ? void(munmap(start, mapped)) : std::free(start); }
  };

  std::unique_ptr<void, Release> memory_{nullptr, Release{0}};
  T* data_;
  size_t size_;
};

// Hands out runs of values that stay where they are until the arena itself goes.
template <class T>
class Arena {
 public:
  T* take(size_t count) {
    if (count > left_) {
      size_t bytes = std::clamp<size_t>(2 * taken_ * sizeof(T), 1 << 10, 8 << 20);
      chunks_.emplace_back(std::max(count, bytes / sizeof(T)));
      left_ = chunks_.back().size();
      next_ = chunks_.back().begin();
    }
    left_ -= count;
    taken_ += count;
    next_ += count;
    return next_ - count;
  }

  size_t taken() const { return taken_; }

 private:
  std::vector<Array<T>> chunks_;
  T* next_ = nullptr;
  size_t left_ = 0, taken_ = 0;
};
