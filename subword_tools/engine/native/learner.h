// Learns merges, with a pair table that changes only beside each merge, and a heap with lazy
// deletion. python/learner.py is the same algorithm without the tuning.
#pragma once

#include <optional>
#include <utility>

#include "candidates.h"
#include "chain.h"

namespace subword {

class Learner {
 public:
  using Merge = Candidate;

  // Counts the pairs of the words. `expected` is the likely number of merges: a hint that changes
  // the speed, never the result.
  Learner(const WordCounts& words, uint64_t min_frequency, uint64_t expected, bool in_pieces,
          Bytes left_out)
      : chain_(words, in_pieces, left_out, symbols_),
        alphabet_size_(symbols_.size()),
        min_frequency_(std::max<uint64_t>(min_frequency, 1)) {
    count_pairs();
    double total = 0;
    for (const auto& slot : pairs_.slots()) {
      if (slot.value.frequency > kMaxCount) {
        throw std::overflow_error("count");
      }
      total += slot.value.frequency;
    }
    double guess = total / (expected + 1) / kFloorMargin;
    // Start with a floor above the minimum frequency. Pairs at the minimum are the most numerous,
    // and learning usually ends before it needs them.
    track_pairs(std::max<uint64_t>(min_frequency_ + 1, std::min<double>(guess, kMaxCount)));
  }

  Bytes name(Symbol symbol) const { return symbols_.name(symbol); }

  // Returns the symbols that the words started as, one a line.
  Buffer alphabet() const {
    Buffer out;
    for (Symbol symbol = 1; symbol < alphabet_size_; ++symbol) {
      out.append(name(symbol));
      out.append('\n');
    }
    return out;
  }

  // Makes `count` merges, or as many as reach the minimum frequency.
  std::vector<Merge> learn(size_t count) {
    std::vector<Merge> made;
    auto frequency_of = [&](Symbol left, Symbol right) {
      return pairs_.find(left, right).value.frequency;
    };
    while (made.size() < count) {
      std::optional<Merge> best = candidates_.pop_best(frequency_of);
      if (best) {
        merge(best->left, best->right);
        made.push_back(*best);
      } else if (floor_ > min_frequency_) {
        count_pairs();
        track_pairs(std::max(min_frequency_, floor_ / kFloorMargin));
      } else {
        break;
      }
    }
    return made;
  }

 private:
  // Only the pairs whose frequency reaches a floor are tracked. This margin sets the floor.
  //
  // Once a merge has made a pair, its frequency can only fall. So a pair under floor_ cannot win
  // while another reaches floor_, and its positions are not tracked. Most pairs never are.
  //
  // The first floor is a guess at a frequency under that of the last merge. On real corpora, merge
  // n's frequency is about T/(k*n), where T sums the initial pair frequencies and k is 13 to 50.
  // If the guess proves too high, the floor is lowered and all pairs are counted again.
  static constexpr uint64_t kFloorMargin = 64;

  // What is known of one pair of symbols.
  struct Pair {
    uint64_t frequency;
    Position* positions;  // owned by lists_; every occurrence, and places where the pair once was
    uint32_t size;        // of `positions`
  };

  // What one merge does to the pairs on one side of it, summed for each neighbouring symbol.
  struct Side {
    struct Change {
      uint64_t weight;  // the frequency that moves from the old pair to the new one
      Position* fill;   // where the new pair's next position goes; null if it is not tracked
      uint32_t size;    // how many occurrences have this neighbour
    };
    std::vector<Change> changes;  // by symbol
    std::vector<Symbol> neighbours;
    struct Place {
      Symbol neighbour;
      Position at;
    };
    Array<Place> places;
    size_t used = 0;  // of `places`

    // Makes room for a merge with so many occurrences.
    void start(size_t symbols, size_t occurrences) {
      changes.resize(symbols);
      if (occurrences > places.size()) {
        places.grow(occurrences);
      }
      used = 0;
    }

    // Records one occurrence, whose pair with the neighbour starts at `at`.
    void add(Symbol neighbour, Position at, uint64_t weight) {
      Change& change = changes[neighbour];
      if (change.size == 0 && neighbour != kNoSymbol) {
        neighbours.push_back(neighbour);
      }
      ++change.size;
      change.weight += weight;
      places[used++] = {neighbour, at};
    }
  };

  // Counts the frequency and the occurrences of every pair afresh.
  void count_pairs() {
    pairs_ = {};
    chain_.for_each_pair([&](Position, Symbol left, Symbol right, uint64_t weight) {
      Pair& pair = pairs_.at(left, right);
      pair.frequency = saturating_sum(pair.frequency, weight);
      ++pair.size;
    });
  }

  // Lists the positions of each pair whose frequency reaches `floor`, and makes those pairs the
  // candidates. count_pairs() must be called just before.
  void track_pairs(uint64_t floor) {
    floor_ = floor;
    lists_ = {};
    candidates_.reset(std::max(floor_, min_frequency_));
    for (auto& slot : pairs_.slots()) {
      Pair& pair = slot.value;
      if (pair.frequency < floor_) {
        continue;
      }
      pair.positions = lists_.take(pair.size);
      pair.size = 0;  // it rises again below, as the list fills
      candidates_.push({pair.frequency, slot.left(), slot.right()});
    }
    chain_.for_each_pair([&](Position at, Symbol left, Symbol right, uint64_t) {
      Pair& pair = pairs_.find(left, right).value;
      if (pair.positions) {
        pair.positions[pair.size++] = at;
        __builtin_prefetch(pair.positions + pair.size + 16, 1);
      }
    });
  }

  // Merges a pair everywhere, and updates the frequencies of the pairs beside it.
  void merge(Symbol left, Symbol right) {
    size_t known = symbols_.size();
    Symbol merged = symbols_.add(name(left), name(right));
    if (merged < known && floor_ > 1) {
      // The merged symbol already existed, which can happen if the text holds a literal </w>. Pairs
      // under the floor may now become more frequent, so track every pair from here on.
      count_pairs();
      track_pairs(1);
    }
    join_all(left, right, merged);
    Pair& done = pairs_.at(left, right);
    lists_.give_back(done.positions, done.size);
    // Add the new pairs before subtracting the old ones, since a pair can be both: merging `a b` in
    // `a b a b` first makes the pair `ab a`, and then removes it.
    rise(before_, [&](Symbol other) { return std::pair(other, merged); });
    rise(after_, [&](Symbol other) { return std::pair(merged, other); });
    fall(before_, [&](Symbol other) { return std::pair(other, left); });
    fall(after_, [&](Symbol other) { return std::pair(right, other); });
    pairs_.at(left, right) = {};
  }

  // Joins each occurrence of the pair in the chain, and records its neighbours in before_ and
  // after_.
  void join_all(Symbol left, Symbol right, Symbol merged) {
    const Pair pair = pairs_.at(left, right);
    assert(pair.positions && pair.frequency >= floor_);
    before_.start(symbols_.size(), pair.size);
    after_.start(symbols_.size(), pair.size);
    Position* list = pair.positions;
    Position* end = list + pair.size;
    // Occurrences of a pair such as `z z` can overlap, so they must merge from the left.
    if (left == right && !std::is_sorted(list, end)) {
      std::sort(list, end);
    }
    constexpr uint32_t kAhead = 24;  // how many occurrences are loaded before their turn
    for (uint32_t i = 0; i < std::min(kAhead, pair.size); ++i) {
      chain_.prefetch(list[i]);
    }
    for (uint32_t i = 0; i < pair.size; ++i) {
      if (i + kAhead < pair.size) {
        chain_.prefetch(list[i + kAhead]);
      }
      Position first = list[i];
      if (chain_[first] != left) {
        continue;
      }
      Position second = chain_.next(first);
      if (chain_[second] != right) {
        continue;
      }
      Position previous = chain_.previous(first);
      Position next = chain_.next(second);
      uint64_t weight = chain_.weight(first);
      before_.add(chain_[previous], previous, weight);
      after_.add(chain_[next], first, weight);
      chain_.join(first, second, next, merged);
    }
  }

  // Adds the pairs that the merged symbol now forms with its neighbours on one side.
  template <class PairWith>
  void rise(Side& side, PairWith pair_with) {
    for (Symbol neighbour : side.neighbours) {
      Side::Change& change = side.changes[neighbour];
      if (change.weight < floor_) {
        continue;
      }
      auto [left, right] = pair_with(neighbour);
      Pair& pair = pairs_.at(left, right);
      Position* list = lists_.take(pair.size + change.size);
      change.fill = std::copy_n(pair.positions, pair.size, list);
      pair = {pair.frequency + change.weight, list, pair.size + change.size};
      candidates_.push({pair.frequency, left, right});
    }
    for (size_t i = 0; i < side.used; ++i) {
      auto [neighbour, at] = side.places[i];
      Position*& fill = side.changes[neighbour].fill;
      if (fill) {
        *fill++ = at;
      }
    }
  }

  // Lowers the frequency of each pair that a neighbour on this side formed before the merge, and
  // clears `side` for the next merge.
  template <class PairWith>
  void fall(Side& side, PairWith pair_with) {
    for (Symbol neighbour : side.neighbours) {
      auto [left, right] = pair_with(neighbour);
      pairs_.prefetch(left, right);
    }
    for (Symbol neighbour : side.neighbours) {
      auto [left, right] = pair_with(neighbour);
      uint64_t weight = side.changes[neighbour].weight;
      side.changes[neighbour] = {};
      auto& slot = pairs_.find(left, right);
      if (slot.used()) {
        slot.value.frequency -= weight;
      }
    }
    side.neighbours.clear();
  }

  Symbols symbols_;
  Chain chain_;
  size_t alphabet_size_;
  uint64_t min_frequency_;
  uint64_t floor_ = 1;
  PairTable<Pair> pairs_;
  Arena<Position> lists_;
  Candidates candidates_{symbols_};
  Side before_, after_;
};

}  // namespace subword
