// Counts how often each word occurs, and remembers in which order the words first appeared.
// python/counter.py defines this class.
#pragma once

#include <charconv>

#include "../base/characters.h"
#include "sharded_counts.h"

namespace subword {

// Chooses some of the words: the one with this number, and every `step`-th after it.
struct Portion {
  size_t first = 0;
  size_t step = 1;
};

// The tally_ methods do nearly all the work, on any number of threads at once: they add a block's
// counts to the totals. That leaves add_tally() only to give each new word its place in the order.
class WordCounts {
 public:
  using Entry = ShardedCounts::Entry;
  using Id = ShardedCounts::Id;

  // The words of one block, in the block's order.
  struct Tally {
    std::vector<Id> ids;
  };

  size_t size() const { return size_; }

  // Counts each word once for each time that it occurs in the text.
  Tally tally_text(Bytes text) {
    // Most words repeat, so a block is first counted in a table that fits the processor's cache.
    CountTable block;
    block.reserve(std::min<size_t>(text.size() / 32, (1 << 16) - 1));
    look_up_words(text, block,
                  [&](Bytes, const Key& key, Entry* entry) { add_to(block, key, entry, 1); });
    return {words_.add(block.begin(), block.size())};
  }

  // Counts each word on line i as many times as the i-th 64-bit number in `counts` says.
  Tally tally_lines(Bytes text, Bytes counts) {
    CountTable block;
    size_t line = 0;
    const char* seen = text.data();
    look_up_words(text, block, [&](Bytes word, const Key& key, Entry* entry) {
      line += std::count(seen, word.data(), '\n');
      seen = word.data() + word.size();
      if (8 * (line + 1) > counts.size()) {
        throw std::invalid_argument("a line has no count");
      }
      add_to(block, key, entry, load<uint64_t>(&counts[8 * line]));
    });
    return {words_.add(block.begin(), block.size())};
  }

  // Reads a count list. Each line is a word, one space, and a count of at most kMaxCount.
  Tally tally_table(Bytes text) {
    std::vector<Entry> entries;
    entries.reserve(count_lines(text));
    while (!text.empty()) {
      Bytes line = take_until(text, '\n');
      Bytes word = take_until(line, ' ');
      Bytes digits = line;
      if (word.empty()) {
        throw std::invalid_argument("a line has no word");
      }
      uint64_t count = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), count);
      entries.push_back({Packed::of(word, text.size() >= 16), count});
    }
    return {words_.add(entries.data(), entries.size())};
  }

  // Puts the tally's new words at the end, in their order.
  void add_tally(const Tally& tally) {
    Id highest = 0;
    for (Id id : tally.ids) {
      highest = std::max(highest, id);
    }
    make_room(placed_, highest / 64 + 1);
    make_room(order_, size_ + tally.ids.size());
    size_t size = size_;
    for (Id id : tally.ids) {
      Bits& placed = placed_[id / 64];
      bool is_new = !(placed & only(id % 64));
      placed |= only(id % 64);
      // An id that is not new is overwritten by the next. No processor could predict a branch here.
      order_[size] = id;
      size += is_new;
    }
    size_ = size;
  }

  // Adds the other's counts. Its new words go to the end, in their order.
  void add_counts(const WordCounts& other) {
    constexpr size_t kAtOnce = 1 << 16;  // words
    std::vector<Entry> entries;
    for (size_t first = 0; first < other.size(); first += kAtOnce) {
      entries.resize(std::min(kAtOnce, other.size() - first));
      for (size_t i = 0; i < entries.size(); ++i) {
        entries[i] = other.entry(first + i);
      }
      add_tally({words_.add(entries.data(), entries.size())});
    }
  }

  // Frees the memory that only adding needs.
  void finish() { words_.finish(); }

  // Prepares for further work on the words. What counting has freed lies in the workers' heaps,
  // where that work could not use it, so it goes back to the system.
  void make_way() const {
    constexpr size_t kManyWords = 1 << 18;  // enough for memory to matter
    if (size() >= kManyWords) {
      release_freed_memory();
    }
  }

  // Returns the bytes that the words take, with one more for each.
  size_t total_size(Portion portion) const {
    size_t total = 0;
    for (size_t i = portion.first; i < size(); i += portion.step) {
      total += entry(i).word.bytes().size() + 1;
    }
    return total;
  }

  // Calls visit(word, count): most frequent first, ties in order of first appearance. Nearly all
  // words are rare, so a counting sort places them, and only the few frequent ones are compared.
  template <class Visit>
  void for_each_ranked(Portion portion, Visit visit) const {
    constexpr uint64_t kFrequent = 1024;
    // Bucket 0 holds all the frequent words. Each later one holds one count, in falling order.
    auto bucket = [&](Id id) { return kFrequent - std::min(words_[id].value, kFrequent); };
    std::vector<size_t> next(kFrequent + 2);  // for each bucket, where its next word goes
    for (size_t i = portion.first; i < size(); i += portion.step) {
      ++next[bucket(order_[i]) + 1];
    }
    for (size_t i = 1; i < next.size(); ++i) {
      next[i] += next[i - 1];
    }
    Array<Id> ranked(next.back());
    for (size_t i = portion.first; i < size(); i += portion.step) {
      ranked[next[bucket(order_[i])]++] = order_[i];
    }
    std::stable_sort(ranked.begin(), ranked.begin() + next[0],
                     [&](Id a, Id b) { return words_[a].value > words_[b].value; });
    for (size_t i = 0; i < ranked.size(); ++i) {
      if (i + 16 < ranked.size()) {
        __builtin_prefetch(&words_[ranked[i + 16]]);
      }
      visit(words_[ranked[i]].word, words_[ranked[i]].value);
    }
  }

  // Returns the words, one a line, and their counts as 64-bit numbers, in order of first
  // appearance. `first` and `end` choose a slice of them.
  std::pair<Buffer, Buffer> words_and_counts(size_t first, size_t end) const {
    if (first == 0) {
      make_way();
    }
    end = std::min(end, size());
    first = std::min(first, end);
    Buffer words(16 * (end - first));
    Buffer counts(8 * (end - first));
    for (size_t i = first; i < end; ++i) {
      entry(i).word.write(words);
      words.append('\n');
      counts.append_value(entry(i).value);
    }
    return {std::move(words), std::move(counts)};
  }

  // Returns the characters of the words, one a line, and how often each occurs in the text, as
  // 64-bit numbers. They are in the order of their code points. No word may hold a mark.
  std::pair<Buffer, Buffer> characters() const {
    Array<uint64_t> sums(0x110000);
    char32_t highest = 0;
    for (size_t i = 0; i < size(); ++i) {
      for (Bytes rest = entry(i).word.bytes(); !rest.empty();) {
        char32_t code = std::min<char32_t>(take_character(rest), 0x10FFFF);
        sums[code] = std::min(sums[code] + entry(i).value, kMaxCount);
        highest = std::max(highest, code);
      }
    }
    Buffer lines;
    Buffer counts;
    for (char32_t code = 0; code <= highest; ++code) {
      if (sums[code] > 0) {
        append_character(code, lines);
        lines.append('\n');
        counts.append_value(sums[code]);
      }
    }
    return {std::move(lines), std::move(counts)};
  }

  // Returns the count list: `word count` lines, most frequent first.
  Buffer table() const {
    make_way();
    Buffer out(total_size({}) + 8 * size());
    for_each_ranked({}, [&](const Packed& word, uint64_t count) {
      word.write(out);
      out.append(' ');
      out.append_decimal(count);
      out.append('\n');
    });
    return out;
  }

 private:
  // Returns the word that was the i-th to appear, with its count.
  const Entry& entry(size_t i) const { return words_[order_[i]]; }

  // Grows the array, if it has fewer than so many values. Large steps save copying, and pages that
  // are never touched cost nothing.
  template <class T>
  static void make_room(Array<T>& array, size_t size) {
    if (size > array.size()) {
      array.grow(size < (1 << 20) ? 8 * size : 2 * size);
    }
  }

  ShardedCounts words_;
  Array<Id> order_;     // of first appearance
  size_t size_ = 0;     // how much of order_ is used
  Array<Bits> placed_;  // the set of the ids in order_
};

}  // namespace subword
