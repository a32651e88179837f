// A shared table of words that grows, and that forgets the rare words when it can grow no more.
#pragma once

#include <memory>

#include "shared_table.h"
#include "system.h"

namespace subword {

class WordCache {
 public:
  // A thread holds one while it works on some text. The last holder of an old table frees it.
  using Table = std::shared_ptr<SharedTable>;

  explicit WordCache(size_t most_words)
      : largest_(only(highest(std::max<size_t>(most_words, 2)))),
        table_(std::make_shared<SharedTable>(std::min(kSmallest, largest_))) {}

  Table table() const {
    std::lock_guard held(brief_lock());
    return table_;
  }

  void add(const Table& table, const WordTable<Packed>& words) {
    if (!table->add(words.begin(), words.size())) replace(table);
  }

 private:
  static constexpr size_t kSmallest = 1 << 8, kGrowth = 8;

  // A full table gives way to a larger one. At the largest size, the new one starts with the
  // earliest words only, which are mostly the frequent ones.
  void replace(const Table& full) {
    if (replacing_.exchange(true)) return;
    if (full == table()) {
      size_t capacity = std::min(full->capacity() * kGrowth, largest_);
      auto fresh = std::make_shared<SharedTable>(capacity);
      full->copy_first(capacity / 4, *fresh);
      std::lock_guard held(brief_lock());
      table_.swap(fresh);
    }
    replacing_ = false;
  }

  size_t largest_;
  Table table_;
  std::atomic<bool> replacing_{false};
};

}  // namespace subword
