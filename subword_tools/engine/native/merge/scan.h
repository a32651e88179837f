// Applies the merges to a short word, by scanning its pairs again and again for the one that merges
// first.
#pragma once

#include "../stages/dropout.h"
#include "merge_table.h"

namespace subword {

// Merges the leftmost best pair, again and again. That equals merging in rounds unless a merge
// makes a pair that outranks it, which learned codes never do; then the scan gives up. With dropout
// it merges in rounds, because the draws must be those of Rounds.
//
// Each merge waits on memory for the ranks of the two pairs that it makes. So starting those
// lookups and reading them are separate calls, and the caller takes turns among several words.
class Scan {
 public:
  // Sets up the scan of a word. Returns false if the word, or the table, is too large for a scan.
  HOT bool start(const MergeTable& merges, Bytes word) {
    gave_up_ = word.size() > kLongest || merges.size() > kMostMerges;
    if (gave_up_) {
      return false;
    }
    uint32_t end = 1;
    merges.spell(word, [&](Symbol symbol, size_t at) {
      symbols_[end] = symbol;
      starts_[end] = at;
      ++end;
    });
    assert(end < kPlaces);
    // An empty place at either end gives every symbol two neighbours.
    symbols_[end] = kNoSymbol;
    symbols_[0] = kNoSymbol;
    for (uint32_t i = 0; i < end; i += 16) {
      std::fill_n(priorities_ + i, 16, kNever);
    }
    for (uint32_t i = 1; i + 1 < end; ++i) {
      store_priority(merges, start_lookup(merges, i, i + 1));
    }
    end_ = end;
    live_ = ~above(end);
    chosen_ = 0;
    return true;
  }

  // Chooses the next merge, or returns false. Then merge_chosen() and settle() follow, in turn.
  HOT bool choose() {
    uint32_t best = best_priority();
    gave_up_ = best < chosen_;
    chosen_ = best;
    return (best != kNever) & !gave_up_;
  }

  HOT void merge_chosen(const MergeTable& merges) {
    join(merges, chosen_ % kPlaces, rank_in(chosen_));
  }

  // Reads the ranks of the two pairs that the last merge made.
  HOT void settle(const MergeTable& merges) {
    store_priority(merges, left_);
    store_priority(merges, right_);
  }

  // Makes one round of merges, with the same draws as Rounds, or returns false. It is called in
  // place of choose() and merge_chosen(), and never gives up. As after those, settle() follows.
  HOT bool merge_with_dropout(const MergeTable& merges, DropoutGenerator& generator) {
    uint32_t best = best_priority();
    while (best != kNever && generator.hides()) {
      best = best_priority_above(best);
    }
    if (best == kNever) {
      return false;
    }

    // Any later pair of the same rank takes a draw too, and merges in this round if it is visible.
    uint32_t rank = rank_in(best);
    Bits chosen = only(best % kPlaces);
    for (best = best_priority_above(best); rank_in(best) == rank;
         best = best_priority_above(best)) {
      if (!generator.hides()) {
        chosen |= only(best % kPlaces);
      }
    }
    for (;;) {
      join(merges, lowest(chosen), rank);
      chosen = without_lowest(chosen) & live_;  // in `z z z`, one merge rules out the next
      if (!chosen) {
        return true;
      }
      settle(merges);
    }
  }

  bool gave_up() const { return gave_up_; }

  // Calls visit(start, symbol) for each final symbol, with its place in the word.
  template <class Visit>
  void for_each_symbol(Visit visit) const {
    assert(!gave_up_);
    for (Bits rest = live_ & above(0) & below(end_); rest; rest = without_lowest(rest)) {
      visit(starts_[lowest(rest)], symbols_[lowest(rest)]);
    }
  }

  // Calls visit(start) with each final symbol's place in the word.
  template <class Visit>
  void for_each_start(Visit visit) const {
    for_each_symbol([&](size_t start, Symbol) { visit(start); });
  }

 private:
  static constexpr uint32_t kPlaces = 64;
  static constexpr size_t kLongest = kPlaces - 3;  // bytes; </w> and both ends take a place each

  // A pair's priority is its rank, then its place; the lowest merges first. Positive floats sort as
  // their bits do, and SSE2 has a minimum for floats but not for integers. So priorities stay from
  // kFirst to kNever, where their bits are those of a normal float.
  static constexpr uint32_t kFirst = 1 << 23;
  static constexpr uint32_t kNever = 0x7F000000;
  static constexpr uint32_t kMostMerges = (kNever - kFirst) / kPlaces;

  // Returns a pair's priority. Rank 0, which means no merge, wraps round to a huge number and so
  // becomes kNever.
  static uint32_t priority_of(uint32_t rank, uint32_t place) {
    return std::min((rank - 1) * kPlaces + place, kNever - kFirst) + kFirst;
  }

  static uint32_t rank_in(uint32_t priority) { return (priority - kFirst) / kPlaces + 1; }

  // A pair of the word, with a lookup of its rule that has been started but not yet read.
  struct Pair {
    uint32_t place;
    PairRanks::Lookup lookup;
  };

  Pair start_lookup(const MergeTable& merges, uint32_t place, uint32_t next) const {
    return {place, merges.ranks().start_lookup(symbols_[place], symbols_[next])};
  }

  // Merges the pair at `place`, and starts to look up the two pairs that this makes.
  HOT void join(const MergeTable& merges, uint32_t place, uint32_t rank) {
    uint32_t absorbed = lowest(live_ & above(place));
    live_ &= ~only(absorbed);
    symbols_[place] = merges.merged(rank);
    priorities_[absorbed] = kNever;
    left_ = start_lookup(merges, highest(live_ & below(place)), place);
    right_ = start_lookup(merges, place, lowest(live_ & above(place)));
  }

  // Finishes a lookup, and records the pair's priority.
  HOT void store_priority(const MergeTable& merges, const Pair& pair) {
    uint32_t rank = merges.ranks().rank(pair.lookup);
    priorities_[pair.place] = priority_of(rank, pair.place);
  }

  // Priorities are compared four at a time, as floats.
  using Four = float __attribute__((vector_size(16)));
  static Four four_times(uint32_t priority) { return Four{} + load<float>(&priority); }

  // Returns the lowest priority in the word.
  HOT uint32_t best_priority() const {
    return lowest_of([](Four priorities) { return priorities; });
  }

  // Returns the lowest priority that is greater than this one, or else kNever.
  HOT uint32_t best_priority_above(uint32_t previous) const {
    return lowest_of([&](Four priorities) {
      return priorities > four_times(previous) ? priorities : four_times(kNever);
    });
  }

  // Returns the lowest priority in the word, once each has been through change().
  template <class Change>
  HOT uint32_t lowest_of(Change change) const {
    auto min = [](auto a, auto b) { return a < b ? a : b; };
    auto four = [&](size_t i) { return change(load<Four>(priorities_ + i)); };
    auto sixteen = [&](size_t i) {
      return min(min(four(i), four(i + 4)), min(four(i + 8), four(i + 12)));
    };
    Four low = sixteen(0);
    for (size_t i = 16; i < end_; i += 16) {
      low = min(low, sixteen(i));
    }
    float least = min(min(low[0], low[1]), min(low[2], low[3]));
    return load<uint32_t>(&least);
  }

  Symbol symbols_[kPlaces];
  uint32_t priorities_[kPlaces];  // of the pair that starts at each place
  uint32_t end_;                  // the empty place after the last symbol
  uint32_t chosen_;               // the priority of the latest merge
  Bits live_;                     // the places whose symbol is not merged away
  Pair left_, right_;             // the pairs that the last merge made
  uint8_t starts_[kPlaces];       // each symbol's offset in the word
  bool gave_up_;
};

}  // namespace subword
