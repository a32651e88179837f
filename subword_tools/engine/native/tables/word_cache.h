// A shared table of words that grows, and that forgets the rare words when it can grow no more.
#pragma once

#include <memory>

#include "../base/system.h"
#include "new_words.h"
#include "shared_table.h"

namespace subword {

class WordCache {
 public:
  // The current table. A thread holds it while it works on some text, and the last holder of an old
  // table frees it.
  using Table = std::shared_ptr<SharedTable>;

  explicit WordCache(size_t most_words)
      : largest_(only(highest(std::max<size_t>(most_words, 2)))),
        table_(std::make_shared<SharedTable>(std::min(kSmallest, largest_))) {}

  Table table() const {
    std::lock_guard held(brief_lock);
    return table_;
  }

  // Returns whether the cache has had to forget words.
  bool has_been_full() const { return has_been_full_.load(std::memory_order_relaxed); }

  // Adds the words to the table that the caller holds. If that is full, they are dropped, and a new
  // table takes its place.
  void add(const Table& table, const NewWords& words) {
    bool fitted = table->add(words.begin(), words.size());
    if (!fitted) {
      replace(table);
    }
  }

 private:
  static constexpr size_t kSmallest = 1 << 8;  // entries
  static constexpr size_t kGrowth = 8;

  // Replaces a full table by a larger one. At the largest size, the new one starts with the
  // earliest words only, which are mostly the frequent ones.
  void replace(const Table& full) {
    std::unique_lock job(replacing_, std::try_to_lock);
    if (!job.owns_lock()) {
      return;  // another thread does it
    }
    if (full == table()) {
      size_t capacity = std::min(full->capacity() * kGrowth, largest_);
      if (capacity == full->capacity()) {
        has_been_full_.store(true, std::memory_order_relaxed);
      }
      auto fresh = std::make_shared<SharedTable>(capacity);
      full->copy_first(capacity / 4, *fresh);
      std::lock_guard held(brief_lock);
      table_.swap(fresh);
    }
  }

  size_t largest_;  // the greatest capacity: most_words, rounded down to a power of two
  Table table_;
  std::atomic<bool> has_been_full_{false};
  SoleJob replacing_;
};

}  // namespace subword
