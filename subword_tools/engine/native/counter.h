// Counts how often each word occurs, and remembers in which order the words first appeared.
// python/counter.py defines this class.
#pragma once

#include <charconv>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <stdexcept>

#include "word_table.h"

namespace subword {

constexpr uint64_t kMaxCount = INT64_MAX;

// Adds `count` to `sum`, or throws if that would pass kMaxCount. Neither term is above kMaxCount,
// so the unsigned sum cannot wrap.
inline void add_count(uint64_t& sum, uint64_t count) {
  assert(sum <= kMaxCount && count <= kMaxCount);
  if (sum + count > kMaxCount) {
    throw std::overflow_error("count");
  }
  sum += count;
}

class WordCounts {
 public:
  using Entry = WordTable<uint64_t>::Entry;

  size_t size() const { return table_.size(); }

  // Adds 1 to a word's count for each time that it occurs in the text.
  void add_text(Bytes text) {
    table_.reserve(std::min<size_t>(text.size() / 32, (1 << 16) - 1));
    look_up_words(text, table_, [&](Bytes, const Key& key, Entry* entry) { add(key, entry, 1); });
  }

  // Adds a count list. Each line is a word, one space, and a count of at most kMaxCount.
  void add_table(Bytes text) {
    table_.reserve(count_lines(text));
    while (!text.empty()) {
      Bytes line = take_until(text, '\n');
      Bytes word = take_until(line, ' ');
      Bytes digits = line;
      if (word.empty()) {
        throw std::invalid_argument("a line has no word");
      }
      uint64_t count = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), count);
      Key key;
      key.set(word, text.size() >= 16);
      add(key, table_.find(key), count);
    }
  }

  // Counts each word on line i as many times as the i-th 64-bit number in `counts` says.
  void add_lines(Bytes text, Bytes counts) {
    size_t line = 0;
    const char* seen = text.data();
    look_up_words(text, table_, [&](Bytes word, const Key& key, Entry* entry) {
      line += std::count(seen, word.data(), '\n');
      seen = word.data() + word.size();
      if (8 * (line + 1) > counts.size()) {
        throw std::invalid_argument("a line has no count");
      }
      add(key, entry, load<uint64_t>(&counts[8 * line]));
    });
  }

  // Moves the counts of the words that both tables have from `other` into this table. Any number of
  // threads may call this at once, even while one other thread calls add_counts().
  void take_known(WordCounts& other) {
    std::shared_lock not_growing(growing_);
    std::vector<uint32_t> left;
    for_each_entry_of(other, [&](size_t i, const Key&, Entry* ours) {
      if (ours) {
        add_shared(*ours, other.table_[i].value);
      } else {
        left.push_back(i);
      }
    });
    other.left_ = std::move(left);
  }

  // Adds the counts that `other` still has. Its new words go to the end, in their order.
  void add_counts(const WordCounts& other) {
    make_room(other.entries_left());  // a lower bound, since the two tables may share words
    for_each_entry_of(other, [&](size_t i, const Key& key, Entry* ours) {
      if (ours) {
        add_shared(*ours, other.table_[i].value);
        return;
      }
      make_room(size() + 1);
      table_.insert(key, other.table_[i].value);
    });
  }

  // Returns the bytes that all the words take, with one more for each.
  size_t total_size() const {
    size_t total = 0;
    for (const Entry& entry : table_) {
      total += entry.word.bytes().size() + 1;
    }
    return total;
  }

  // Calls visit(word, count): most frequent first, ties in order of first appearance. Nearly all
  // words are rare, so a counting sort places them, and only the few frequent ones are compared.
  template <class Visit>
  void for_each_ranked(Visit visit) const {
    constexpr uint64_t kFrequent = 1024;
    // Bucket 0 holds all the frequent words. Each later one holds one count, in falling order.
    auto bucket = [&](size_t i) { return kFrequent - std::min(table_[i].value, kFrequent); };
    Array<uint32_t> order(size());
    std::vector<size_t> next(kFrequent + 2);  // for each bucket, where its next word goes
    for (size_t i = 0; i < size(); ++i) {
      ++next[bucket(i) + 1];
    }
    for (size_t i = 1; i < next.size(); ++i) {
      next[i] += next[i - 1];
    }
    for (size_t i = 0; i < size(); ++i) {
      order[next[bucket(i)]++] = i;
    }
    std::stable_sort(order.begin(), order.begin() + next[0],
                     [&](uint32_t a, uint32_t b) { return table_[a].value > table_[b].value; });
    for (size_t i = 0; i < size(); ++i) {
      if (i + 16 < size()) {
        __builtin_prefetch(&table_[order[i + 16]]);
      }
      visit(table_[order[i]].word, table_[order[i]].value);
    }
  }

  // Returns the words, one a line, and their counts as 64-bit numbers, in order of first
  // appearance. `first` and `end` choose a slice of them.
  std::pair<Buffer, Buffer> words_and_counts(size_t first, size_t end) const {
    end = std::min(end, size());
    first = std::min(first, end);
    Buffer words(16 * (end - first));
    Buffer counts(8 * (end - first));
    for (size_t i = first; i < end; ++i) {
      const Entry& entry = table_[i];
      entry.word.write(words);
      words.append('\n');
      counts.append_value(entry.value);
    }
    return {std::move(words), std::move(counts)};
  }

  // Returns the count list: `word count` lines, most frequent first.
  Buffer table() const {
    Buffer out(total_size() + 8 * size());
    for_each_ranked([&](const Packed& word, uint64_t count) {
      word.write(out);
      out.append(' ');
      out.append_decimal(count);
      out.append('\n');
    });
    return out;
  }

 private:
  // Adds to the word's entry, or makes one if `entry` is null.
  void add(const Key& key, Entry* entry, uint64_t count) {
    if (entry) {
      add_count(entry->value, count);
    } else {
      table_.insert(key, count);
    }
  }

  // Adds to an entry that other threads may be adding to at the same time.
  static void add_shared(Entry& entry, uint64_t count) {
    uint64_t sum = __atomic_fetch_add(&entry.value, count, __ATOMIC_RELAXED);
    if (sum > kMaxCount || sum + count > kMaxCount) {
      throw std::overflow_error("count");
    }
  }

  // Grows the table to hold so many words, once no thread is inside take_known().
  void make_room(size_t words) {
    if (table_.has_room_for(words)) {
      return;
    }
    std::lock_guard alone(growing_);
    // Only one thread can grow the table, so it takes large steps while those cost little memory.
    table_.reserve(std::max(words, std::min<size_t>(4 * size(), 1 << 20)));
  }

  size_t entries_left() const { return left_ ? left_->size() : size(); }

  // Calls visit(number, key, our entry or null) for each entry that the other table has left.
  template <class Visit>
  void for_each_entry_of(const WordCounts& other, Visit visit) {
    for (size_t first = 0; first < other.entries_left(); first += kBatch) {
      auto number = [&](size_t i) { return other.left_ ? (*other.left_)[first + i] : first + i; };
      size_t count = std::min(kBatch, other.entries_left() - first);
      Key keys[kBatch];
      uint32_t guesses[kBatch];
      auto set_key = [&](size_t i) { keys[i].set(other.table_[number(i)].word); };
      table_.guess(count, set_key, keys, guesses);
      for (size_t i = 0; i < count; ++i) {
        visit(number(i), keys[i], table_.find(keys[i], guesses[i]));
      }
    }
  }

  WordTable<uint64_t> table_;
  std::optional<std::vector<uint32_t>> left_;  // the entries that take_known() did not take
  std::shared_mutex growing_;
};

}  // namespace subword
