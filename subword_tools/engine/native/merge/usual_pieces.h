// Speeds BPE-dropout up, by remembering the pieces that a word has when no merge is skipped.
#pragma once

#include "../base/gaps.h"
#include "../stages/dropout.h"
#include "../tables/word_cache.h"

namespace subword {

// The cache of dropout, as it is used for one text, which must outlive this.
//
// If no draw hides a pair, a token always takes the same number of draws and gives the same pieces.
// The cache holds those pieces, followed by that number as one byte. Looking ahead at so many draws
// then tells whether the token needs merging at all, and most short ones do not.
class UsualPieces {
 public:
  UsualPieces(WordCache& cache, Bytes text)
      : cache_(cache), table_(cache.table()), new_words_(text) {}

  const SharedTable& table() const { return *table_; }

  // If none of a cached token's draws would hide a pair, makes those draws, writes its pieces and
  // returns true.
  HOT static bool try_to_write(const Packed& cached, DropoutGenerator& generator, Buffer& out) {
    if (!generator.pass_if_none_hides(draws_in(cached.bytes().back()))) {
      return false;
    }
    cached.write(out);
    out.truncate(out.size() - 1);  // the number of draws
    return true;
  }

  // Takes note of what became of a token that is not cached, if that is worth keeping.
  void offer(Bytes token, Bytes pieces, DropoutGenerator::Tally tally) {
    if (tally.hidden > 0 || tally.draws > kMostDraws) {
      return;
    }
    size_t next_number = new_words_.size();
    bool is_newly_listed = new_words_.number_of(Key(token)) == next_number;
    if (is_newly_listed) {
      results_.append(pieces);
      results_.append(byte_for(tally.draws));
      results_.append('\n');
    }
  }

  // Adds the tokens that were offered to the cache.
  void save() {
    if (new_words_.size() > 0) {
      new_words_.set_results(results_, AsText());
      cache_.add(table_, new_words_);
    }
  }

 private:
  // A token that takes more draws than this is not cached. One of so many draws nearly always hides
  // a pair, so the cached pieces would seldom be used.
  static constexpr unsigned kMostDraws = 16;

  // A number of draws is kept as a letter, so that it is never an LF.
  static char byte_for(unsigned draws) { return 'a' + draws; }
  static unsigned draws_in(char byte) { return byte - 'a'; }

  WordCache& cache_;
  WordCache::Table table_;
  NewWords new_words_;
  Buffer results_;  // a line for each new word
};

}  // namespace subword
