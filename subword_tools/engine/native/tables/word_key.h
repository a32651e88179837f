// Packs a word into a small key of fixed size, which the hash tables can store and compare quickly.
#pragma once

#include "../base/buffer.h"

namespace subword {

// Hashes two numbers into one, by multiplying them. Each is first XORed with a constant that holds
// a byte which UTF-8 never uses, so that no eight bytes of text can turn a factor into 0.
inline uint64_t scramble(uint64_t a, uint64_t b) {
  __uint128_t product = __uint128_t(a ^ 0x9E37F9B97F4A7C15) * (b ^ 0xD6E8FAB86659FB93);
  return uint64_t(product) ^ uint64_t(product >> 64);
}

// A string in 16 bytes. It never owns memory.
//
//     up to 15 bytes:  the string, then zeros                      its size (1 byte)
//     longer:          a pointer (8)   its size (5)   hash (2)     kLong (1)
struct Packed {
  static constexpr uint64_t kInline = 15;
  static constexpr uint64_t kLong = 0xFF;
  uint64_t low, high;

  bool is_long() const { return last_byte() == kLong; }

  // Compares the 16 bytes, with one branch. For long strings that compares the pointers, so two
  // copies of the same long string are not equal.
  bool operator==(const Packed& other) const { return !((low ^ other.low) | (high ^ other.high)); }

  Bytes bytes() const {
    if (is_long()) {
      return {reinterpret_cast<const char*>(low), size_t(high & below(40))};
    }
    return {reinterpret_cast<const char*>(this), last_byte()};
  }

  // Appends the string. A short one takes one copy of a fixed size.
  HOT void write(Buffer& out) const {
    if (is_long()) {
      out.append(bytes());
      return;
    }
    std::memcpy(out.reserve(kInline), this, sizeof *this);
    out.advance(last_byte());
  }

  // Copies a long string to `place`, and points to the copy.
  Packed copied_to(char* place) const {
    assert(is_long());
    bytes().copy(place, Bytes::npos);
    return {reinterpret_cast<uintptr_t>(place), high};
  }

  // Packs a string. `padded` promises that 16 bytes may be read from its start, whatever its size.
  HOT static Packed of(Bytes text, bool padded) {
    if (text.size() > kInline) {
      return {reinterpret_cast<uintptr_t>(text.data()), (kLong << 56) | text.size()};
    }
    Packed packed{};
    if (padded) {
      packed = load<Packed>(text.data()).first_bytes(text.size());
    } else {
      text.copy(reinterpret_cast<char*>(&packed), text.size());
    }
    return {packed.low, packed.high | (uint64_t(text.size()) << 56)};
  }

  // Packs a string that lies inside `whole`. It is quick if `whole` has 16 bytes that start with
  // the string, or that end with it.
  HOT static Packed of_part(Bytes part, Bytes whole) {
    const char* end = part.data() + part.size();
    bool padded = part.data() + 16 <= whole.data() + whole.size();
    if (__builtin_expect(padded, true) || part.size() > kInline || end - whole.data() < 16) {
      return of(part, padded);
    }
    __uint128_t bytes = load<__uint128_t>(end - 16) >> 8 * (16 - part.size());
    return {uint64_t(bytes), uint64_t(bytes >> 64) | (uint64_t(part.size()) << 56)};
  }

 private:
  size_t last_byte() const { return high >> 56; }

  // Returns a copy with zeros in place of all but the first `count` bytes.
  Packed first_bytes(size_t count) const {
    static constexpr uint64_t kOnesThenZeros[4] = {~0ull, ~0ull, 0, 0};
    const char* mask = reinterpret_cast<const char*>(kOnesThenZeros) + 16 - count;
    return {low & load<uint64_t>(mask), high & load<uint64_t>(mask + 8)};
  }
};

// A word and its hash, ready to be looked up. A long word points into the text that it came from.
struct Key {
  Packed word;
  uint64_t hash;

  Key() = default;
  explicit Key(Bytes text) { set(text); }

  // Makes this the key of a word.
  HOT void set(Bytes text) {
    if (text.size() > Packed::kInline) {
      set_long(text);
    } else {
      set_short(Packed::of(text, false));
    }
  }

  HOT Key& set(const Packed& packed) {
    if (packed.is_long()) {
      set_long(packed.bytes());
    } else {
      set_short(packed);
    }
    return *this;
  }

  // Returns whether `other` spells the same word, wherever its bytes lie.
  HOT bool matches(const Packed& other) const {
    return word.high == other.high &&
           (word.low == other.low || (word.is_long() && word.bytes() == other.bytes()));
  }

 private:
  void set_short(Packed packed) {
    word.low = packed.low;
    word.high = packed.high;
    hash = scramble(packed.low, packed.high);
  }

  // Hashes 16 bytes at a time. The last 16 may overlap those before them.
  [[gnu::noinline]] void set_long(Bytes text) {
    uint64_t sum = text.size();
    auto mix = [&](const char* at) {
      sum = scramble(load<uint64_t>(at) ^ sum, load<uint64_t>(at + 8));
    };
    for (size_t at = 0; at + 16 < text.size(); at += 16) {
      mix(&text[at]);
    }
    mix(&text[text.size() - 16]);
    hash = sum;
    word = Packed::of(text, false);
    word.high |= (hash & below(16)) << 40;
  }
};

}  // namespace subword
