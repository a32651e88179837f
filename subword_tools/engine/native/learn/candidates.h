// Keeps the pairs that may merge, so that the best of them is quick to find.
#pragma once

#include <optional>

#include "../tables/symbols.h"

namespace subword {

// A pair, with the frequency that it had when it was last looked at.
struct Candidate {
  uint64_t frequency;
  Symbol left, right;
};

// A heap with lazy deletion: an entry is left alone when its pair's frequency falls, and is
// corrected when it reaches the top.
//
// Most pairs are far too rare to win soon, and would only make the heap deep. So those under a bar
// wait in a plain list. The bar is lowered whenever the heap runs empty.
class Candidates {
 public:
  explicit Candidates(const Symbols& symbols) : symbols_(symbols) {}

  // Removes all candidates. From now on, one whose frequency is under `least` is dropped.
  void reset(uint64_t least) {
    heap_.clear();
    waiting_.clear();
    least_ = least;
    bar_ = UINT64_MAX;
  }

  void push(Candidate candidate) {
    if (candidate.frequency < least_) {
      return;
    }
    if (candidate.frequency < bar_) {
      waiting_.push_back(candidate);
      return;
    }
    heap_.push_back(candidate);
    std::push_heap(heap_.begin(), heap_.end(), Loses{symbols_});
  }

  // Removes and returns the most frequent pair. frequency_of(left, right) tells how frequent a pair
  // is now. A pair that has become more frequent must have been pushed again.
  template <class FrequencyOf>
  std::optional<Candidate> pop_best(FrequencyOf frequency_of) {
    while (!heap_.empty() || !waiting_.empty()) {
      if (heap_.empty()) {
        lower_bar(frequency_of);
        continue;
      }
      std::pop_heap(heap_.begin(), heap_.end(), Loses{symbols_});
      Candidate top = heap_.back();
      heap_.pop_back();
      uint64_t now = frequency_of(top.left, top.right);
      if (now == top.frequency) {
        return top;
      }
      if (now < top.frequency) {
        push({now, top.left, top.right});
      }
    }
    return std::nullopt;
  }

 private:
  // Compares by frequency, then by pair. Bytes of UTF-8 sort as Python's strings do.
  struct Loses {
    const Symbols& symbols;

    bool operator()(const Candidate& a, const Candidate& b) const {
      if (a.frequency != b.frequency) {
        return a.frequency < b.frequency;
      }
      if (a.left != b.left) {
        return symbols.name(a.left) < symbols.name(b.left);
      }
      return symbols.name(a.right) < symbols.name(b.right);
    }
  };

  // Sets the bar a quarter under the best waiting pair, and moves those that reach it to the heap.
  template <class FrequencyOf>
  void lower_bar(FrequencyOf frequency_of) {
    uint64_t best = 0;
    for (const Candidate& candidate : waiting_) {
      best = std::max(best, candidate.frequency);
    }
    bar_ = best - best / 4;
    auto is_under = [&](const Candidate& candidate) { return candidate.frequency < bar_; };
    auto first = std::partition(waiting_.begin(), waiting_.end(), is_under);
    std::vector<Candidate> called(first, waiting_.end());
    waiting_.erase(first, waiting_.end());
    for (Candidate& candidate : called) {
      candidate.frequency = frequency_of(candidate.left, candidate.right);
    }
    for (const Candidate& candidate : called) {
      push(candidate);
    }
  }

  const Symbols& symbols_;
  uint64_t least_ = 1;
  uint64_t bar_ = UINT64_MAX;
  std::vector<Candidate> heap_;
  std::vector<Candidate> waiting_;
};

}  // namespace subword
