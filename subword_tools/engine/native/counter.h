// How often each word occurs, and in which order the words first appeared.
#pragma once

#include <charconv>
#include <stdexcept>

#include "word_table.h"

constexpr uint64_t kMaxCount = INT64_MAX;

// Neither term is above kMaxCount, so the unsigned sum cannot wrap.
inline void add_count(uint64_t& sum, uint64_t count) {
  if (sum + count > kMaxCount) throw std::overflow_error("count");
  sum += count;
}

class WordCounts {
  struct Tally {
    uint64_t count, order;
  };
  using Slot = WordTable<Tally>::Slot;

 public:
  size_t size() const { return table_.size(); }

  void add_text(Bytes text) {
    table_.reserve(std::min<size_t>(text.size() / 64, 1 << 16));
    for_each_word(text, table_, [&](Bytes, const Key& key) { add(key, 1); });
  }

  // Each line is a word, one space, and a count of at most kMaxCount.
  void add_table(Bytes text) {
    Key word{};
    bool is_count = false;
    for_each_word(text, table_, [&](Bytes field, const Key& key) {
      uint64_t count = 0;
      if (is_count) std::from_chars(field.data(), field.data() + field.size(), count), add(word, count);
      word = key;
      is_count = !is_count;
    });
  }

  // Each word on line i counts as much as the i-th 64-bit number in `counts`.
  void add_lines(Bytes text, Bytes counts) {
    size_t line = 0;
    const char* seen = text.data();
    for_each_word(text, table_, [&](Bytes word, const Key& key) {
      line += std::count(seen, word.data(), '\n');
      seen = word.data() + word.size();
      if (8 * (line + 1) > counts.size()) throw std::invalid_argument("a line has no count");
      add(key, load<uint64_t>(&counts[8 * line]));
    });
  }

  void add_counts(const WordCounts& other) {
    if (&other == this) throw std::invalid_argument("counts cannot be added to themselves");
    Array<Entry> entries = other.in_order();
    for (size_t first = 0; first < entries.size(); first += kBatch) {
      size_t count = std::min(kBatch, entries.size() - first);
      Key keys[kBatch];
      for (size_t i = 0; i < count; ++i) table_.prefetch(keys[i] = Key(entries[first + i].word));
      for (size_t i = 0; i < count; ++i) add(keys[i], entries[first + i].count);
    }
  }

  // A long word still belongs to the table.
  struct Entry {
    Packed word;
    uint64_t count;
  };

  Array<Entry> in_order() const {
    Array<Entry> entries(size());
    for (const Slot& slot : table_.slots())
      if (slot.used()) entries[slot.value.order] = {slot.word, slot.value.count};
    return entries;
  }

  // Most frequent first, ties in order of first appearance. Nearly all words are rare, so a
  // counting sort places them, and only the few frequent ones are compared.
  Array<Entry> ranked() const {
    constexpr uint64_t kFrequent = 1024;
    auto bucket = [&](const Entry& entry) { return kFrequent - std::min(entry.count, kFrequent); };
    Array<Entry> entries = in_order(), sorted(size());
    std::vector<size_t> next(kFrequent + 2);
    for (const Entry& entry : entries) ++next[bucket(entry) + 1];
    for (size_t i = 1; i < next.size(); ++i) next[i] += next[i - 1];
    for (const Entry& entry : entries) sorted[next[bucket(entry)]++] = entry;
    std::stable_sort(sorted.begin(), sorted.begin() + next[0],
                     [](const Entry& a, const Entry& b) { return a.count > b.count; });
    return sorted;
  }

  // The words, one a line, and their counts as 64-bit numbers, in order of first appearance.
  std::pair<Output, Output> columns() const {
    Output words(16 * size()), counts(8 * size());
    for (const Entry& entry : in_order()) {
      entry.word.write(words);
      words.append('\n');
      counts.append({reinterpret_cast<const char*>(&entry.count), 8});
    }
    return {std::move(words), std::move(counts)};
  }

  // The ranked `word count` lines.
  Output table() const {
    Output out(20 * size());
    for (const Entry& entry : ranked()) {
      entry.word.write(out);
      out.append(' ');
      char* digits = out.reserve(20);
      out.advance(std::to_chars(digits, digits + 20, entry.count).ptr - digits);
      out.append('\n');
    }
    return out;
  }

 private:
  void add(const Key& key, uint64_t count) {
    Slot& slot = table_.find(key);
    if (slot.used()) add_count(slot.value.count, count);
    else table_.insert(key, {count, size()});
  }

  WordTable<Tally> table_;
};
