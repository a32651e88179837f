// Allocates memory for the big tables. A page fault costs more than the work that is then done on
// the page, so large arrays ask for huge pages, and grow without being copied.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>
#include <vector>

#include "bits.h"
#include "system.h"

namespace subword {

// Owns a zero-filled array of plain values. Pages that are never touched cost nothing.
template <class T>
class Array {
 public:
  explicit Array(size_t size = 0) : size_(size) {
    if (mapped()) {
      data_ = static_cast<T*>(map_pages(pages(size)));
    } else {
      // Asked for no bytes, calloc may return null.
      data_ = static_cast<T*>(std::calloc(std::max<size_t>(size, 1), sizeof(T)));
    }
    if (!data_) {
      throw std::bad_alloc();
    }
  }
  Array(Array&& other) noexcept { *this = std::move(other); }
  Array& operator=(Array&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Array() {
    if (mapped()) {
      unmap_pages(data_, pages(size_));
    } else {
      std::free(data_);
    }
  }

  size_t size() const { return size_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](size_t i) const {
    assert(i < size_);
    return data_[i];
  }

  // Makes the array longer, and keeps its values. It may move.
  void grow(size_t size) {
    void* longer = mapped() ? extend_pages(data_, pages(size_), pages(size)) : nullptr;
    if (longer) {
      data_ = static_cast<T*>(longer);
      size_ = size;
      return;
    }
    Array larger(size);
    std::copy(begin(), end(), larger.begin());
    *this = std::move(larger);
  }

 private:
  static constexpr size_t kHugePage = 2 << 20;

  // Returns whether the array is large enough to get its memory from map_pages(). Smaller arrays
  // use calloc, which can reuse freed memory.
  bool mapped() const { return size_ * sizeof(T) >= 2 * kHugePage; }

  // Returns the bytes that so many values take, rounded up to whole huge pages.
  static size_t pages(size_t size) {
    return (size * sizeof(T) + kHugePage - 1) / kHugePage * kHugePage;
  }

  T* data_ = nullptr;
  size_t size_ = 0;
};

// Hands out runs of values. The arena owns them, and they never move.
template <class T>
class Arena {
 public:
  // Returns room for `count` values.
  T* take(size_t count) {
    if (count <= spare_size_) {
      spare_size_ -= count;
      return spare_ + spare_size_;
    }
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
    if (count > spare_size_) {
      spare_ = run;
      spare_size_ = count;
    }
  }

 private:
  std::vector<Array<T>> chunks_;
  T* next_ = nullptr;      // the unused part of the last chunk
  T* spare_ = nullptr;     // a run that was given back
  size_t left_ = 0;        // values at next_
  size_t spare_size_ = 0;  // values at spare_
  size_t taken_ = 0;       // values handed out from all chunks
};

}  // namespace subword
