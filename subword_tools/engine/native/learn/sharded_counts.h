// A table of words and their counts that many threads add to at once.
#pragma once

#include <atomic>
#include <mutex>
#include <stdexcept>

#include "../tables/word_table.h"

namespace subword {

constexpr uint64_t kMaxCount = INT64_MAX;

using CountTable = WordTable<uint64_t>;

// Adds `count` to the word's entry in the table, or makes one if `entry` is null. Returns the
// entry, or throws if its sum would pass kMaxCount.
HOT CountTable::Entry& add_to(CountTable& table, const Key& key, CountTable::Entry* entry,
                              uint64_t count) {
  if (!entry) {
    return table.insert(key, count);
  }
  assert(entry->value <= kMaxCount && count <= kMaxCount);  // so the unsigned sum cannot wrap
  if (entry->value + count > kMaxCount) {
    throw std::overflow_error("count");
  }
  entry->value += count;
  return *entry;
}

// Divides the words by their hash among several tables, called shards. Each shard has its own lock
// and grows by itself, so threads seldom wait for each other.
class ShardedCounts {
 public:
  using Entry = CountTable::Entry;
  using Id = uint32_t;  // of a word: kShards * its number in its shard + the shard's number

  // Returns a word and its count. No thread may be adding meanwhile.
  const Entry& operator[](Id id) const { return shards_[id % kShards].table[id / kShards]; }

  // Adds each entry's count to the total of its word, and returns the words' ids.
  std::vector<Id> add(const Entry* entries, size_t count) {
    if (count > UINT32_MAX) {
      throw std::bad_alloc();
    }
    if (is_finished_) {
      throw std::logic_error("the counts are finished");
    }
    std::vector<uint32_t> by_shard[kShards];
    for (auto& chosen : by_shard) {
      chosen.reserve(count / kShards * 9 / 8);
    }
    for (size_t i = 0; i < count; ++i) {
      by_shard[Key().set(entries[i].word).hash % kShards].push_back(i);
    }
    std::vector<Id> ids(count);
    // Each call starts at another shard, or the threads would queue behind one another.
    size_t start = calls_++;
    for (size_t turn = 0; turn < kShards; ++turn) {
      size_t shard = (start + turn) % kShards;
      add_to_shard(shard, entries, by_shard[shard], ids);
    }
    return ids;
  }

  // Frees the indexes, which only add() needs. Nothing can be added after this.
  void finish() {
    is_finished_ = true;
    for (Shard& shard : shards_) {
      shard.table.drop_index();
    }
  }

 private:
  static constexpr size_t kShards = 8;

  struct ShardTable : CountTable {
    void drop_index() { slots_ = Array<uint32_t>(); }
  };

  struct Shard {
    std::mutex lock;
    ShardTable table;
  };

  // Makes room for so many more words. A small table grows in large steps: they cost little memory,
  // and each step rebuilds the index and leaves a hole in the heap.
  static void make_room(CountTable& table, size_t more) {
    if (!table.has_room_for(table.size() + more)) {
      table.reserve(std::min<size_t>(8 * table.size(), (1 << 18) - 1));
    }
  }

  // Adds the `chosen` entries, which all belong to this shard, and writes down their ids.
  void add_to_shard(size_t shard, const Entry* entries, const std::vector<uint32_t>& chosen,
                    std::vector<Id>& ids) {
    std::lock_guard held(shards_[shard].lock);
    CountTable& table = shards_[shard].table;
    for (size_t first = 0; first < chosen.size(); first += kBatch) {
      const uint32_t* batch = &chosen[first];
      size_t count = std::min(kBatch, chosen.size() - first);
      make_room(table, count);
      Key keys[kBatch];
      uint32_t guesses[kBatch];
      table.guess(count, [&](size_t i) { keys[i].set(entries[batch[i]].word); }, keys, guesses);
      for (size_t i = 0; i < count; ++i) {
        Entry* known = table.find(keys[i], guesses[i]);
        Entry& total = add_to(table, keys[i], known, entries[batch[i]].value);
        ids[batch[i]] = (&total - table.begin()) * kShards + shard;
      }
    }
    if (table.size() > UINT32_MAX / kShards) {
      throw std::bad_alloc();  // the ids have run out
    }
  }

  Shard shards_[kShards];
  std::atomic<size_t> calls_{0};
  bool is_finished_ = false;
};

}  // namespace subword
