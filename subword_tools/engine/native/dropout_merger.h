// Cuts tokens into pieces with dropout, where a random draw may hide a pair for one round.
// merge_with_heap in python/merging.py defines the draws.
#pragma once

#include "pieces.h"
#include "rewriter.h"
#include "rounds.h"
#include "scan.h"
#include "word_cache.h"

namespace subword {

// Merges with dropout, and uses a cache for the tokens that no draw affects.
//
// If no draw hides a pair, a token always takes the same number of draws and gives the same pieces.
// The cache holds those pieces, followed by that number as one byte. Looking ahead at so many draws
// then tells whether the token needs merging at all, and most short ones do not.
class DropoutMerger {
 public:
  explicit DropoutMerger(const MergeTable& merges) : merges_(merges), cache_(kCachedWords) {}

  void rewrite(Bytes text, const Draws& draws, Buffer& out) const {
    WordCache::Table table = cache_.table();
    NewWords new_words(text);
    Buffer results;  // a line for each new word
    Gaps gaps(text);
    uint64_t line = draws.first_line;
    DropoutGenerator generator(draws, line);
    look_up_words(text, *table, [&](Bytes marked, const Key& key, const SharedTable::Entry* entry) {
      Bytes gap = gaps.copy_up_to(marked, out);
      if (gap != " ") {
        size_t lines_passed = std::count(gap.begin(), gap.end(), '\n');
        if (lines_passed > 0) {
          line += lines_passed;
          generator = DropoutGenerator(draws, line);
        }
      }
      if (entry && generator.pass_if_none_hides(entry->value.bytes().back() - kNoDraws)) {
        entry->value.write(out);
        out.truncate(out.size() - 1);  // the last byte is the number of draws
        return;
      }

      size_t start = out.size();
      unsigned made_before = generator.made();
      bool is_usual = merge(marked, text, generator, out);
      unsigned draws_taken = generator.made() - made_before;
      if (is_usual && !entry && draws_taken <= kMostDraws) {
        size_t listed = new_words.size();
        if (new_words.number_of(key) == listed) {
          results.append(out.bytes().substr(start));
          results.append(kNoDraws + draws_taken);
          results.append('\n');
        }
      }
    });
    gaps.copy_rest(out);
    if (new_words.size() > 0) {
      new_words.set_results(results, AsText());
      cache_.add(table, new_words);
    }
  }

 private:
  static constexpr size_t kCachedWords = 1 << 19;
  // A token that takes more draws than this is not cached. One of so many draws nearly always hides
  // a pair, so the cached pieces would seldom be used.
  static constexpr unsigned kMostDraws = 16;
  static constexpr char kNoDraws = 'a';  // the byte for 0 draws, so that no number becomes an LF

  // Writes a token's pieces. Returns true if a Scan merged it and no draw hid a pair, or if it may
  // not be cut. The pieces are then the same as without dropout, and may be cached.
  bool merge(Bytes marked, Bytes text, DropoutGenerator& generator, Buffer& out) const {
    bool is_usual = true;
    write_pieces(marked, text, out, [&](Bytes word, auto visit) {
      Scan scan;
      if (!scan.start(merges_, word)) {
        is_usual = false;
        Rounds(merges_).merge(word, generator, visit);
        return;
      }
      bool any_hidden = scan.merge_with_dropout(merges_, generator);
      is_usual = !any_hidden;
      scan.for_each_start(visit);
    });
    return is_usual;
  }

  const MergeTable& merges_;
  mutable WordCache cache_;
};

}  // namespace subword
