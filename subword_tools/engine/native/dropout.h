// The same generator as python/dropout.py, which explains it.
#pragma once

#include <cmath>

#include "bits.h"

namespace subword {

struct Dropout {
  double probability = 0;
  uint64_t seed = 0, first_line = 1;
};

// The draws of one line.
class Draws {
 public:
  Draws(const Dropout& dropout, uint64_t line)
      : limit_(std::ceil(dropout.probability * 0x1p53)), state_(mix(mix(dropout.seed) + line)) {}

  bool hides() { return ++made_, mix(state_ += kGoldenRatio) >> 11 < limit_; }

  // Makes the next `count` draws if none of them hides, and otherwise none.
  bool pass_if_none_hides(unsigned count) {
    Draws ahead = *this;
    bool hidden = false;
    while (count--) hidden |= ahead.hides();
    state_ = hidden ? state_ : ahead.state_;
    return !hidden;
  }

  // Counts the calls of hides(), so that a caller can tell how many a word took.
  unsigned made() const { return made_; }

 private:
  static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
  }

  uint64_t limit_, state_;  // a draw of 53 bits hides if it is under the limit
  unsigned made_ = 0;
};

}  // namespace subword
