// Memory for the big tables. A page fault costs more than the work that is then done on the page,
// so large arrays ask for huge pages, and grow without being copied.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>
#include <vector>

#include "bits.h"

namespace subword {

// Owns a zero-filled array of plain values. Pages that are never touched cost nothing.
template <class T>
class Array {
 public:
  explicit Array(size_t size = 0) : size_(size) {
    if (!mapped()) keep(std::calloc(size + !size, sizeof(T)));
    else keep(mmap(nullptr, pages(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0));
  }
  Array(Array&& other) noexcept { *this = std::move(other); }
  Array& operator=(Array&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Array() { mapped() ? void(munmap(data_, pages(size_))) : std::free(data_); }

  size_t size() const { return size_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](size_t i) const {
    assert(i < size_);
    return data_[i];
  }

  void grow(size_t size) {
#ifdef MREMAP_MAYMOVE
    if (mapped()) {
      keep(mremap(data_, pages(size_), pages(size), MREMAP_MAYMOVE));
      size_ = size;
      return;
    }
#endif
    Array larger(size);
    std::copy(begin(), end(), larger.begin());
    *this = std::move(larger);
  }

 private:
#ifdef __SANITIZE_ADDRESS__
  bool mapped() const { return false; }  // the sanitizer guards only the heap
#else
  bool mapped() const { return size_ * sizeof(T) >= 4 << 20; }  // malloc reuses the smaller ones
#endif
  static constexpr size_t kHugePage = 2 << 20;
  static size_t pages(size_t size) {  // in bytes, rounded up
    return (size * sizeof(T) + kHugePage - 1) / kHugePage * kHugePage;
  }

  void keep(void* memory) {
    if (!memory || memory == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<T*>(memory);
#ifdef MADV_HUGEPAGE
    if (mapped()) madvise(memory, pages(size_), MADV_HUGEPAGE);
#endif
  }

  T* data_ = nullptr;
  size_t size_ = 0;
};

// Hands out runs of values. The arena owns them, and they never move.
template <class T>
class Arena {
 public:
  T* take(size_t count) {
    if (count <= spare_size_) return spare_ + (spare_size_ -= count);
    if (count > left_) {
      size_t bytes = std::clamp<size_t>(2 * taken_ * sizeof(T), 1 << 10, 16 << 20);
      chunks_.emplace_back(std::max(count, bytes / sizeof(T)));
      left_ = chunks_.back().size();
      next_ = chunks_.back().begin();
    }
    left_ -= count;
    taken_ += count;
    next_ += count;
    return next_ - count;
  }

  // Offers a run that is no longer needed to the next calls of take().
  void give_back(T* run, size_t count) {
    if (count > spare_size_) spare_ = run, spare_size_ = count;
  }

 private:
  std::vector<Array<T>> chunks_;
  T *next_ = nullptr, *spare_ = nullptr;
  size_t left_ = 0, spare_size_ = 0, taken_ = 0;
};

}  // namespace subword
