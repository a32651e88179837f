// Cuts tokens into pieces with dropout, where a random draw may hide a pair for one round.
// merge_with_heap in python/merging.py defines the draws.
#pragma once

#include <optional>

#include "pieces.h"
#include "rewriter.h"
#include "rounds.h"
#include "scan.h"
#include "word_cache.h"

namespace subword {

// If no draw hides a pair, a token always takes the same number of draws and gives the same pieces.
// The cache holds those pieces, followed by that number as one byte. Looking ahead at so many draws
// then tells whether the token needs merging at all, and most short ones do not.
class DropoutMerger {
 public:
  explicit DropoutMerger(const MergeTable& merges) : merges_(merges), cache_(kCachedWords) {}

  void rewrite(Bytes text, const Dropout& dropout, Buffer& out) const {
    WordCache::Table table = cache_.table();
    std::optional<NewWords> new_words;
    Gaps gaps(text);
    uint64_t line = dropout.first_line;
    Draws draws(dropout, line);
    look_up_words(text, *table, [&](Bytes marked, const Key& key, const SharedTable::Entry* entry) {
      if (Bytes gap = gaps.copy_up_to(marked, out); gap != " ")
        if (size_t passed = std::count(gap.begin(), gap.end(), '\n'))
          draws = Draws(dropout, line += passed);
      if (entry && draws.pass_if_none_hides(entry->value.bytes().back()))
        return entry->value.write(out), out.truncate(out.size() - 1);

      size_t start = out.size();
      unsigned made = draws.made();
      if (merge(marked, text, draws, out) && !entry && draws.made() - made <= kMostDraws)
        (new_words ? *new_words : new_words.emplace())
            .add(key, out.bytes().substr(start), draws.made() - made);
    });
    gaps.copy_rest(out);
    if (new_words) cache_.add(table, new_words->table);
  }

 private:
  static constexpr size_t kCachedWords = 1 << 19;
  static constexpr unsigned kMostDraws = 16;  // with more, one of them nearly always hides

  struct NewWords {
    WordTable<Packed> table;
    Arena<char> values;

    void add(const Key& key, Bytes pieces, char draws) {
      if (table.find(key)) return;
      char* value = values.take(pieces.size() + 1);
      value[pieces.copy(value, pieces.size())] = draws;
      table.insert(key, Packed::of({value, pieces.size() + 1}, false));
    }
  };

  // Returns whether the pieces are known to be those that no dropout gives.
  bool merge(Bytes marked, Bytes text, Draws& draws, Buffer& out) const {
    bool is_usual = true;
    write_pieces(marked, text, out, [&](Bytes word, auto visit) {
      Scan scan;
      if (!scan.start(merges_, word)) return is_usual = false, Rounds(merges_).merge(word, draws, visit);
      is_usual = !scan.merge_with_dropout(merges_, draws);
      scan.for_each_start(visit);
    });
    return is_usual;
  }

  const MergeTable& merges_;
  mutable WordCache cache_;
};

}  // namespace subword
