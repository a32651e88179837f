// Makes the random choices of BPE-dropout, which say whether a merge is skipped.
// python/dropout_generator.py defines and explains the generator.
#pragma once

#include <cmath>
#include <utility>

#include "../base/bits.h"

namespace subword {

// The numbers that decide every random choice of dropout in a text, as in engine/draws.py.
struct Draws {
  double probability = 0;
  uint64_t seed = 0;
  uint64_t first_line = 1;
};

// A SplitMix64 generator that makes the draws of one line.
class DropoutGenerator {
 public:
  DropoutGenerator(const Draws& draws, uint64_t line)
      : limit_(std::ceil(draws.probability * 0x1p53)), state_(mix(mix(draws.seed) + line)) {}

  // Makes one draw, and returns whether it hides a pair.
  bool hides() {
    state_ += kGoldenRatio;
    bool is_hidden = (mix(state_) >> 11) < limit_;
    ++tally_.draws;
    tally_.hidden += is_hidden;
    return is_hidden;
  }

  // Makes the next `count` draws and returns true if none of them hides. Otherwise it makes none.
  bool pass_if_none_hides(unsigned count) {
    DropoutGenerator ahead = *this;
    bool hidden = false;
    while (count--) {
      hidden |= ahead.hides();  // without a branch, since no processor can predict a draw
    }
    state_ = hidden ? state_ : ahead.state_;
    return !hidden;
  }

  // Counts the calls of hides(), and those that returned true.
  struct Tally {
    unsigned draws = 0;
    unsigned hidden = 0;
  };

  // Returns the tally since the last call, so that a caller can tell which draws a word took.
  Tally take_tally() { return std::exchange(tally_, {}); }

 private:
  static uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

  uint64_t limit_;  // a draw of 53 bits hides if it is under the limit
  uint64_t state_;
  Tally tally_;
};

}  // namespace subword
