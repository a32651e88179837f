// A table from words to strings that any number of threads read and fill at once, with no lock.
#pragma once

#include <atomic>

#include "word_table.h"

namespace subword {

// Maps words to strings, in a fixed amount of memory, and owns those strings. An entry is written
// once, then published in the index, and never changes or moves. Two threads may add the same word,
// which only wastes an entry.
class SharedTable : public WordIndex<Packed> {
 public:
  explicit SharedTable(size_t capacity)
      : WordIndex(capacity), strings_(capacity * kStringBytesPerEntry) {}

  size_t capacity() const { return entries_.size(); }

  // Adds all the entries, or returns false if they do not fit. Very long ones are passed over.
  bool add(const Entry* entries, size_t count) {
    size_t bytes = 0;
    for (size_t i = 0; i < count; ++i) {
      bytes += is_too_long(entries[i]) ? 0 : long_bytes(entries[i]);
    }
    size_t number = entries_taken_.fetch_add(count);
    size_t offset = strings_taken_.fetch_add(bytes);
    if (number + count > capacity() || offset + bytes > strings_.size()) {
      return false;
    }

    // Copies a long string into the room that was just taken. A short one stands in its entry.
    auto own = [&](const Packed& text) {
      if (!text.is_long()) {
        return text;
      }
      char* place = &strings_[offset];
      offset += text.bytes().size();
      return text.copied_to(place);
    };
    for (size_t first = 0; first < count; first += kBatch) {
      size_t some = std::min(kBatch, count - first);
      Key keys[kBatch];
      for (size_t i = 0; i < some; ++i) {
        keys[i].set(entries[first + i].word);
        __builtin_prefetch(&slots_[home(keys[i])], 1);
      }
      for (size_t i = 0; i < some; ++i) {
        const Entry& entry = entries[first + i];
        if (!is_too_long(entry)) {
          publish(number++, keys[i], own(keys[i].word), own(entry.value));
        }
      }
    }
    return true;
  }

  // Copies the entries that came first, up to `count` of them, to a table that is not yet shared.
  void copy_first(size_t count, SharedTable& other) const {
    Entry some[kBatch];
    size_t held = 0;
    for (size_t number = 1; number < std::min(count, capacity()); ++number) {
      if (is_written(entries_[number])) {
        some[held++] = entries_[number];
      }
      if (held == kBatch) {
        other.add(some, held);
        held = 0;
      }
      if (other.strings_taken_ > other.strings_.size() / 2) {
        return;  // leave room for new words
      }
    }
    other.add(some, held);
  }

 private:
  static constexpr size_t kStringBytesPerEntry = 32;
  static constexpr size_t kLongestEntry = 4096;  // bytes

  // Returns the bytes that a string, or an entry, needs in strings_.
  static size_t long_bytes(const Packed& text) { return text.is_long() ? text.bytes().size() : 0; }
  static size_t long_bytes(const Entry& e) { return long_bytes(e.word) + long_bytes(e.value); }
  static bool is_too_long(const Entry& entry) { return long_bytes(entry) > kLongestEntry; }

  // Returns whether another thread has finished writing the entry. A word is never empty, so the
  // half that holds its size is not 0. That half is written last.
  static bool is_written(const Entry& entry) {
    return __atomic_load_n(&entry.word.high, __ATOMIC_ACQUIRE) != 0;
  }

  // Writes an entry, then makes it findable by claiming a free slot of the index.
  void publish(uint32_t number, const Key& key, Packed word, Packed value) {
    Entry& entry = entries_[number];
    assert(!is_written(entry));
    entry.value = value;
    entry.word.low = word.low;
    __atomic_store_n(&entry.word.high, word.high, __ATOMIC_RELEASE);
    size_t at = home(key);
    while (slot(at) || !__sync_bool_compare_and_swap(&slots_[at], 0, slot_for(key, number))) {
      at = after(at);
    }
  }

  Array<char> strings_;
  // These have a cache line of their own, so that adding words does not slow the threads that read.
  alignas(64) std::atomic<size_t> entries_taken_{1};
  std::atomic<size_t> strings_taken_{0};
};

}  // namespace subword
