// Checks that text is valid UTF-8.
#pragma once

#include <array>

#include "buffer.h"

namespace subword {

// Describes UTF-8 as a state machine with no branches. Each byte has a 64-bit row of six-bit
// fields, one for each state, which holds the state that follows. A state is the offset of its
// field, so a step is one shift. Steps that are not listed lead to kBad.
namespace utf8 {
enum State {
  kBad = 0,
  kWhole = 6,   // between two characters
  kNeed1 = 12,  // so many bytes of the character are still to come
  kNeed2 = 18,
  kNeed3 = 24,
  kAfterE0 = 30,  // these four first bytes allow only some second bytes
  kAfterED = 36,
  kAfterF0 = 42,
  kAfterF4 = 48,
};

// In the state `from`, any byte from `first` to `last` leads to the state `to`.
struct Step {
  State from;
  int first, last;
  State to;
};

constexpr Step kSteps[] = {
    {kWhole, 0x00, 0x7F, kWhole},   {kWhole, 0xC2, 0xDF, kNeed1},   {kWhole, 0xE0, 0xE0, kAfterE0},
    {kWhole, 0xE1, 0xEC, kNeed2},   {kWhole, 0xED, 0xED, kAfterED}, {kWhole, 0xEE, 0xEF, kNeed2},
    {kWhole, 0xF0, 0xF0, kAfterF0}, {kWhole, 0xF1, 0xF3, kNeed3},   {kWhole, 0xF4, 0xF4, kAfterF4},
    {kNeed1, 0x80, 0xBF, kWhole},   {kNeed2, 0x80, 0xBF, kNeed1},   {kNeed3, 0x80, 0xBF, kNeed2},
    {kAfterE0, 0xA0, 0xBF, kNeed1}, {kAfterED, 0x80, 0x9F, kNeed1}, {kAfterF0, 0x90, 0xBF, kNeed2},
    {kAfterF4, 0x80, 0x8F, kNeed2}};

constexpr auto kRows = [] {
  std::array<uint64_t, 256> rows{};
  for (Step step : kSteps) {
    for (int c = step.first; c <= step.last; ++c) {
      rows[c] |= uint64_t(step.to) << step.from;
    }
  }
  return rows;
}();
}  // namespace utf8

// Returns whether the text is valid UTF-8. It passes over 32 bytes of ASCII in one step.
inline bool is_utf8(Bytes text) {
  uint64_t state = utf8::kWhole;
  auto step = [&](char c) { state = utf8::kRows[uint8_t(c)] >> (state & 63); };
  size_t at = 0;
  for (; at + 32 <= text.size(); at += 32) {
    uint64_t bits = 0;
    for (int i = 0; i < 32; i += 8) {
      bits |= load<uint64_t>(&text[at + i]);
    }
    if (bits & kTopBitOfEachByte) {
#pragma GCC unroll 32
      for (int i = 0; i < 32; ++i) {
        step(text[at + i]);
      }
    } else {
      step(' ');  // one ASCII character does what 32 do
    }
  }
  for (; at < text.size(); ++at) {
    step(text[at]);
  }
  return (state & 63) == utf8::kWhole;
}

}  // namespace subword
