// Holds the part of the words that one of the learner's threads works on, and merges pairs in them.
#pragma once

#include <array>

#include "chain.h"
#include "neighbours.h"

namespace subword {

// The learner numbers the pairs that it tracks, and each share lists its own positions of them.
using PairNumber = uint32_t;
constexpr PairNumber kNotTracked = 0;

// A pair that the last merge made, by the neighbour that stands in it beside the merged symbol.
struct NewPair {
  Symbol neighbour;
  PairNumber number;
};

// Knows where each tracked pair occurs in its words. It knows nothing of other shares, and stands
// in cache lines of its own.
class alignas(64) Share {
 public:
  // What count_pairs() finds out about one pair, and room for the number that the learner gives it.
  struct Count {
    uint64_t frequency;
    uint32_t occurrences;
    PairNumber number;
  };

  Chain chain;  // the words

  // Counts the frequency and the occurrences of every pair.
  PairTable<Count> count_pairs() const {
    PairTable<Count> counts;
    chain.for_each_pair([&](Position, Symbol left, Symbol right, uint64_t weight) {
      Count& count = counts.at(left, right);
      count.frequency = saturating_sum(count.frequency, weight);
      ++count.occurrences;
    });
    return counts;
  }

  // Lists the positions of the tracked pairs afresh. `counts` comes from count_pairs(), with each
  // pair's number filled in.
  void list_pairs(const PairTable<Count>& counts) {
    lists_.assign(1, List{});  // the list of kNotTracked, which stays empty
    room_ = {};
    for (const auto& slot : counts.slots()) {
      const Count& count = slot.value;
      if (count.number != kNotTracked) {
        list_of(count.number).positions = room_.take(count.occurrences);
      }
    }
    chain.for_each_pair([&](Position at, Symbol left, Symbol right, uint64_t) {
      List& list = lists_[counts.find(left, right).value.number];
      if (list.positions) {
        Position* place = list.positions + list.size++;
        __builtin_prefetch(place + 16);
        *place = at;
      }
    });
  }

  // Returns how many places join_all() would look at for this pair.
  size_t places_of(PairNumber pair) { return list_of(pair).size; }

  // Joins each occurrence of the pair, and records its neighbours. All symbols are under `symbols`.
  void join_all(PairNumber pair, Symbol left, Symbol right, Symbol merged, size_t symbols) {
    const auto [list, size] = std::exchange(list_of(pair), {});
    // Occurrences of a pair such as `z z` can overlap, so they must merge from the left.
    if (left == right && !std::is_sorted(list, list + size)) {
      std::sort(list, list + size);
    }
    constexpr uint32_t kAhead = 64;  // how many occurrences are loaded before their turn
    for (uint32_t i = 0; i < std::min(kAhead, size); ++i) {
      chain.prefetch(list[i]);
    }
    start_recording(symbols, size);
    for (uint32_t i = 0; i < size; ++i) {
      if (i + kAhead < size) {
        chain.prefetch(list[i + kAhead]);
      }
      Position first = list[i];
      if (chain[first] != left) {
        continue;
      }
      Position second = chain.next(first);
      if (chain[second] != right) {
        continue;
      }
      Position previous = chain.previous(first);
      Position next = chain.next(second);
      uint64_t weight = chain.weight(first);
      Join& join = joins_[joined_++];
      join[kBefore] = {neighbours_[kBefore].add(chain[previous], weight), previous};
      join[kAfter] = {neighbours_[kAfter].add(chain[next], weight), first};
      chain.join(first, second, next, merged);
    }
    room_.give_back(list, size);
  }

  // Returns what stood on one side of the pair that was last joined.
  const Neighbours& neighbours(Side side) const { return neighbours_[side]; }

  // Lists the positions of these pairs, which the last merge made on one side in any of the shares.
  void list_new_pairs(Side side, const std::vector<NewPair>& pairs) {
    if (pairs.empty()) {
      return;
    }
    const Neighbours& neighbours = neighbours_[side];
    fills_.assign(neighbours.rows(), nullptr);
    for (NewPair pair : pairs) {
      if (Neighbours::Row row = neighbours.row_of(pair.neighbour)) {
        fills_[row] = lengthen(list_of(pair.number), neighbours[row].times);
      }
    }
    for (size_t i = 0; i < joined_; ++i) {
      auto [row, at] = joins_[i][side];
      Position*& fill = fills_[row];
      if (fill) {
        *fill++ = at;
      }
    }
  }

 private:
  // Every occurrence of a pair, and places where the pair once was.
  struct List {
    Position* positions;  // owned by room_
    uint32_t size;
  };

  // One join makes a pair on each side. This is its neighbour, and where it starts.
  struct Place {
    Neighbours::Row neighbour;
    Position at;
  };
  using Join = std::array<Place, 2>;

  // Returns a pair's list, which is empty at first.
  List& list_of(PairNumber pair) {
    if (pair >= lists_.size()) {
      lists_.resize(pair + 1);
    }
    return lists_[pair];
  }

  // Makes a list longer, and returns where its new positions go.
  Position* lengthen(List& list, uint32_t more) {
    Position* longer = room_.take(list.size + more);
    Position* end = std::copy_n(list.positions, list.size, longer);
    list = {longer, list.size + more};
    return end;
  }

  // Forgets the last merge, and makes room to record one with so many occurrences.
  void start_recording(size_t symbols, size_t occurrences) {
    neighbours_[kBefore].start(symbols);
    neighbours_[kAfter].start(symbols);
    if (occurrences > joins_.size()) {
      joins_.grow(occurrences);
    }
    joined_ = 0;
  }

  std::vector<List> lists_;  // by the pair's number
  Arena<Position> room_;
  Neighbours neighbours_[2];  // by side
  Array<Join> joins_;
  size_t joined_ = 0;             // how many of joins_ the last merge made
  std::vector<Position*> fills_;  // by neighbour: where its new pair's next position goes, or null
};

}  // namespace subword
