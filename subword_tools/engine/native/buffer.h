// A buffer for text that is being written.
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
class Buffer {
 public:
  static constexpr size_t kSlack = 32;

  explicit Buffer(size_t expected = 0) { grow(expected); }
  Bytes bytes() const { return {data_.get(), size()}; }
  size_t size() const { return end_ - data_.get(); }

  // Drops all but the first `kept` bytes.
  void truncate(size_t kept) {
    assert(kept <= size());
    end_ = data_.get() + kept;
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
  // because it can copy a fixed 16 bytes as long as those are all inside `whole`.
  HOT void append_part(Bytes part, Bytes whole) {
    if (part.size() > 16 || whole.data() + whole.size() - part.data() < 16) {
      append(part);
      return;
    }
    std::memcpy(reserve(16), part.data(), 16);
    advance(part.size());
  }

  // Appends the bytes of a number, as they lie in memory.
  template <class Number>
  void append_value(Number value) {
    append({reinterpret_cast<const char*>(&value), sizeof value});
  }

  // Appends a number in decimal digits.
  void append_decimal(uint64_t value) {
    char* digits = reserve(20);
    advance(std::to_chars(digits, digits + 20, value).ptr - digits);
  }

 private:
  [[gnu::noinline]] void grow(size_t capacity) {
    std::unique_ptr<char[]> larger(new char[capacity + kSlack]);
    end_ = std::copy(data_.get(), end_, larger.get());
    data_ = std::move(larger);
    limit_ = data_.get() + capacity;
  }

  std::unique_ptr<char[]> data_;
  char* end_ = nullptr;    // of the text
  char* limit_ = nullptr;  // of the room for text, which the slack follows
};

}  // namespace subword
