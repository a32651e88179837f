// Bit tricks, each under the name of what it computes.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>

// Forces a function inline. It is for the few functions in the hottest loops: the whole engine is
// one translation unit, so large that a compiler may stop inlining by itself.
#define HOT [[gnu::always_inline]] inline

namespace subword {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are packed as little-endian");

// Reads a value from any address, aligned or not.
template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// A 64-bit number as a set of the numbers 0 to 63.
using Bits = uint64_t;

// The set of just this number, of all smaller ones, and of all greater ones.
constexpr Bits only(unsigned bit) { return Bits(1) << bit; }
constexpr Bits below(unsigned bit) { return only(bit) - 1; }
constexpr Bits above(unsigned bit) { return ~Bits(1) << bit; }

// Removes the smallest number from a set.
constexpr Bits without_lowest(Bits bits) { return bits & (bits - 1); }

// Returns the smallest number in a set, which must not be empty.
inline unsigned lowest(Bits bits) {
  assert(bits);
  return __builtin_ctzll(bits);
}

// Returns the greatest number in a set, which must not be empty.
inline unsigned highest(Bits bits) {
  assert(bits);
  return 63 - __builtin_clzll(bits);
}

// Returns how many numbers a set has. It adds up bits in pairs, fours and bytes, because the oldest
// x86-64 processors have no instruction for it.
constexpr size_t count_bits(Bits bits) {
  Bits pairs = bits - ((bits >> 1) & 0x5555555555555555);
  Bits fours = (pairs & 0x3333333333333333) + ((pairs >> 2) & 0x3333333333333333);
  Bits bytes = (fours + (fours >> 4)) & 0x0F0F0F0F0F0F0F0F;
  return bytes * 0x0101010101010101 >> 56;
}

constexpr uint64_t kTopBitOfEachByte = 0x8080808080808080;

// 2^64 over the golden ratio. Multiplying by it spreads nearby numbers over the high bits.
constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

// Maps a hash evenly onto 0 to count - 1 by its high bits, without a slow division.
constexpr size_t scale_hash(uint64_t hash, size_t count) { return (hash >> 32) * count >> 32; }

// Returns `keep ? value : 0`. The arithmetic on a boolean is deliberate: no compiler turns this
// form into a branch.
constexpr uint32_t zero_unless(bool keep, uint32_t value) { return value & -uint32_t(keep); }

// Returns a + b, or the greatest 64-bit number if the sum does not fit.
constexpr uint64_t saturating_sum(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

}  // namespace subword
