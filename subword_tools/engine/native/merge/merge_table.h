// Holds the codes in a table that finds the merge of any pair quickly.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "../tables/symbols.h"
#include "pair_ranks.h"

namespace subword {

// What the codes say of one pair of symbols.
struct Rule {
  uint32_t rank;  // from 1; 0 where a pair has no merge
  Symbol merged;
};

// Holds the codes' symbols and rules. It never changes once built, so any number of threads may
// share one.
class MergeTable {
 public:
  // Reads the codes. Each line of `merges` is `left right`. `end_stands_alone` is for version 0.1,
  // in which </w> starts as a symbol of its own.
  MergeTable(Bytes merges, bool end_stands_alone) : end_stands_alone_(end_stands_alone) {
    std::vector<uint64_t> pairs;
    pairs.reserve(count_lines(merges));
    symbols_.reserve(pairs.capacity());
    while (!merges.empty()) {
      Bytes line = take_until(merges, '\n');
      Bytes left = take_until(line, ' ');
      Bytes right = line;
      if (left.empty() || right.empty()) {
        throw std::invalid_argument("a merge needs two symbols");
      }
      pairs.push_back(pair_key(symbols_.add(left), symbols_.add(right)));
      merged_.push_back(symbols_.add(left, right));
    }
    ranks_ = PairRanks(std::move(pairs), symbols_.size());
    lone_end_ = symbols_.find(kEndOfWord);
  }

  size_t size() const { return merged_.size() - 1; }
  const Symbols& symbols() const { return symbols_; }
  const PairRanks& ranks() const { return ranks_; }
  Symbol merged(uint32_t rank) const { return merged_[rank]; }

  Rule rule(Symbol left, Symbol right) const {
    uint32_t rank = ranks_.rank(ranks_.start_lookup(left, right));
    return {rank, merged(rank)};
  }

  // Calls visit(symbol, start) for each symbol that the word starts as. A character that no merge
  // uses is kNoSymbol.
  template <class Visit>
  HOT void spell(Bytes word, Visit visit) const {
    const Alphabet& alphabet = symbols_.alphabet();
    const bool last_takes_end = !end_stands_alone_;
    for (Bytes rest = word; !rest.empty();) {
      size_t at = word.size() - rest.size();
      char32_t code = take_character(rest);
      visit(alphabet.find(code, rest.empty() & last_takes_end), at);
    }
    if (end_stands_alone_) {
      visit(lone_end_, word.size());
    }
  }

 private:
  Symbols symbols_;
  PairRanks ranks_;
  std::vector<Symbol> merged_ = {kNoSymbol};  // what each rank makes
  bool end_stands_alone_;
  Symbol lone_end_;  // </w> by itself
};

}  // namespace subword
