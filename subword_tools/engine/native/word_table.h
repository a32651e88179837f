// A flat hash table keyed by words, and the loop that looks up every word of a text in it.
#pragma once

#include "memory.h"
#include "text.h"

// Scrambles two numbers into one. Each constant holds a byte that UTF-8 lacks, so no text zeroes
// a factor.
inline uint64_t scramble(uint64_t a, uint64_t b) {
  __uint128_t product = __uint128_t(a ^ 0x9E37F9B97F4A7C15) * (b ^ 0xD6E8FAB86659FB93);
  return uint64_t(product) ^ uint64_t(product >> 64);
}

// A string in 16 bytes. Up to 15 bytes stand inline, then zeros, then the size. A longer string is
// a pointer in `low`, and in `high` its size, 16 bits of its hash and the kLong mark.
struct Packed {
  static constexpr uint64_t kInline = 15, kLong = 0xFF;
  uint64_t low, high;

  bool is_long() const { return high >> 56 == kLong; }
  Bytes bytes() const {
    if (is_long()) return {reinterpret_cast<const char*>(low), size_t(high & 0xFFFFFFFFFF)};
    return {reinterpret_cast<const char*>(this), size_t(high >> 56)};
  }
  void write(Output& out) const {
    if (is_long()) return out.append(bytes());
    std::memcpy(out.reserve(kInline), this, sizeof *this);
    out.advance(high >> 56);
  }
};

// A word ready to be looked up. If it is long, it points into the text that it came from.
struct Key {
  Packed word;
  uint64_t hash;

  Key() = default;
  explicit Key(Bytes text) : Key(text, text.size()) {}
  explicit Key(const Packed& packed) {
    if (packed.is_long()) set_long(packed.bytes());
    else word = packed, hash = scramble(word.low, word.high);
  }

  // `readable` bytes may be read from the start of `text`; with 16 or more, no size-dependent copy.
  Key(Bytes text, size_t readable) {
    if (text.size() > Packed::kInline) {
      set_long(text);
      return;
    }
    static constexpr uint64_t kOnesThenZeros[4] = {~0ull, ~0ull, 0, 0};
    const char* mask = reinterpret_cast<const char*>(kOnesThenZeros) + 16 - text.size();
    Packed raw = readable >= 16 ? load<Packed>(text.data()) : copy(text);
    word.low = raw.low & load<uint64_t>(mask);
    word.high = (raw.high & load<uint64_t>(mask + 8)) | uint64_t(text.size()) << 56;
    hash = scramble(word.low, word.high);
  }

  bool matches(const Packed& other) const {
    return word.high == other.high &&
           (word.low == other.low || (word.is_long() && word.bytes() == other.bytes()));
  }

 private:
  static Packed copy(Bytes text) {
    Packed raw{};
    text.copy(reinterpret_cast<char*>(&raw), text.size());
    return raw;
  }

  void set_long(Bytes text) {
    uint64_t sum = text.size();
    auto mix = [&](const char* at) {
      sum = scramble(load<uint64_t>(at) ^ sum, load<uint64_t>(at + 8));
    };
    for (size_t at = 0; at + 16 < text.size(); at += 16) mix(&text[at]);
    mix(&text[text.size() - 16]);
    hash = sum;
    word.low = reinterpret_cast<uintptr_t>(text.data());
    word.high = Packed::kLong << 56 | (hash & 0xFFFF) << 40 | text.size();
  }
};

// Open addressing with linear probing. The table owns its long strings. An insertion may move the
// slots, and with them the inline strings. The empty word cannot be a key.
template <class Value>
class WordTable {
 public:
  struct Slot {
    Packed word;
    Value value;
    bool used() const { return word.high != 0; }
  };

  WordTable() : slots_(16), shift_(64 - 4) {}
  size_t size() const { return size_; }
  size_t long_bytes() const { return strings_.taken(); }
  const Array<Slot>& slots() const { return slots_; }
  void prefetch(const Key& key) const { __builtin_prefetch(&slots_[key.hash >> shift_]); }

  // The word's slot, or the unused one where it would go.
  Slot& find(const Key& key) const {
    size_t i = key.hash >> shift_;
    while (!key.matches(slots_[i].word) && slots_[i].used()) i = (i + 1) & (slots_.size() - 1);
    return slots_[i];
  }

  // Adds a word that is not there yet.
  Slot& insert(const Key& key, Value value) {
    reserve(size_ + 1);
    Slot& slot = find(key);
    slot = {own(key.word), value};
    ++size_;
    return slot;
  }

  // The same string, living as long as the table.
  Packed own(Packed text) {
    if (!text.is_long()) return text;
    char* copy = strings_.take(text.bytes().size());
    text.bytes().copy(copy, Bytes::npos);
    return {reinterpret_cast<uintptr_t>(copy), text.high};
  }

  void reserve(size_t words) {
    if (words > slots_.size() / 4 * 3) grow(words);
  }

  void clear() {
    std::fill(slots_.begin(), slots_.end(), Slot{});
    strings_ = {};
    size_ = 0;
  }

 private:
  // The top bits of a hash pick the slot, so this reads and writes almost in order.
  [[gnu::noinline]] void grow(size_t words) {
    size_t count = slots_.size();
    while (words > count / 4 * 3) count *= 2;
    Array<Slot> old(count);
    std::swap(old, slots_);
    shift_ = 64 - __builtin_ctzll(count);
    for (const Slot& slot : old)
      if (slot.used()) find(Key(slot.word)) = slot;
  }

  Array<Slot> slots_;
  Arena<char> strings_;
  size_t size_ = 0;
  int shift_;
};

// Calls visit(word, key) for each word. A batch of slots is prefetched before the first is needed,
// so that their cache misses overlap.
template <class Table, class Visit>
void for_each_word(Bytes text, const Table& table, Visit visit) {
  for_each_batch(text, [&](const size_t* edges, size_t count) {
    Key keys[kBatch];
    auto word = [&](size_t i) {
      return Bytes(text.data() + edges[2 * i], edges[2 * i + 1] - edges[2 * i]);
    };
    for (size_t i = 0; i < count; ++i) {
      keys[i] = Key(word(i), text.size() - edges[2 * i]);
      table.prefetch(keys[i]);
    }
    for (size_t i = 0; i < count; ++i) visit(word(i), keys[i]);
  });
}
