// A growing array of bytes, to which the engine writes its output.
#pragma once

#include <algorithm>
#include <charconv>
#include <memory>
#include <string_view>

#include "bits.h"

namespace subword {

using Bytes = std::string_view;

// Holds text, and grows as more is appended. It owns its memory, and always has kSlack bytes to
// spare after the text. So a short string can be written, or read, with one copy of a fixed size.
// A short text stands inside the buffer itself, so that work on one line allocates nothing.
class Buffer {
 public:
  static constexpr size_t kSlack = 32;

  explicit Buffer(size_t expected = 0) { reserve(expected); }
  Buffer(Buffer&& other) noexcept : allocated_(std::move(other.allocated_)) {
    if (allocated_) {
      data_ = other.data_;
      end_ = other.end_;
      limit_ = other.limit_;
    } else {
      append(other.bytes());
    }
  }

  char* data() const { return data_; }
  Bytes bytes() const { return {data_, size()}; }
  size_t size() const { return end_ - data_; }

  // Drops all but the first `kept` bytes.
  void truncate(size_t kept) {
    assert(kept <= size());
    end_ = data_ + kept;
  }

  // Makes room for `count` bytes and returns where they go; advance() then keeps some of them.
  HOT char* reserve(size_t count) {
    if (size_t(limit_ - end_) < count) {
      grow(2 * size() + count);
    }
    return end_;
  }
  void advance(size_t count) {
    end_ += count;
    assert(end_ <= limit_);
  }

  HOT void append(char c) {
    *reserve(1) = c;
    advance(1);
  }

  void append(Bytes text) {
    char* place = reserve(text.size());
    size_t copied = text.copy(place, text.size());
    advance(copied);
  }

  // Appends `part`, which lies inside `whole`. It is quicker than append() for a short part,
  // because it can copy a fixed 32 bytes as long as those are all inside `whole`.
  HOT void append_part(Bytes part, Bytes whole) {
    if (part.size() > 32 || whole.data() + whole.size() - part.data() < 32) {
      append(part);
      return;
    }
    std::memcpy(reserve(32), part.data(), 32);
    advance(part.size());
  }

  // Appends the bytes of a number or another plain value, as they lie in memory.
  template <class T>
  HOT void append_value(const T& value) {
    std::memcpy(reserve(sizeof value), &value, sizeof value);
    advance(sizeof value);
  }

  // Appends a number in decimal digits.
  void append_decimal(uint64_t value) {
    char* digits = reserve(20);
    advance(std::to_chars(digits, digits + 20, value).ptr - digits);
  }

 private:
  static constexpr size_t kInside = 512;  // bytes

  [[gnu::noinline]] void grow(size_t capacity) {
    std::unique_ptr<char[]> larger(new char[capacity + kSlack]);
    end_ = std::copy(data_, end_, larger.get());
    allocated_ = std::move(larger);
    data_ = allocated_.get();
    limit_ = data_ + capacity;
  }

  std::unique_ptr<char[]> allocated_;
  char* data_ = inside_;
  char* end_ = inside_;              // of the text
  char* limit_ = inside_ + kInside;  // of the room for text, which the slack follows
  alignas(16) char inside_[kInside + kSlack];
};

// A list of plain values in a Buffer. Unlike std::vector, it allocates nothing while it is short.
template <class T>
class List {
 public:
  List() = default;
  explicit List(size_t zeros) {
    std::memset(values_.reserve(zeros * sizeof(T)), 0, zeros * sizeof(T));
    values_.advance(zeros * sizeof(T));
  }

  size_t size() const { return values_.size() / sizeof(T); }
  T* begin() const { return reinterpret_cast<T*>(values_.data()); }
  T* end() const { return begin() + size(); }
  T& operator[](size_t i) const {
    assert(i < size());
    return begin()[i];
  }
  void clear() { values_.truncate(0); }
  HOT void push_back(const T& value) { values_.append_value(value); }

 private:
  Buffer values_;
};

}  // namespace subword
