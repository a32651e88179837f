// The same generator as python/dropout.py, which explains it.
#pragma once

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
      : probability_(dropout.probability), state_(mix(mix(dropout.seed) + line)) {}

  bool hides() {
    return probability_ > 0 && (mix(state_ += kGoldenRatio) >> 11) * 0x1p-53 < probability_;
  }

 private:
  static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
  }

  double probability_;
  uint64_t state_;
};

}  // namespace subword
