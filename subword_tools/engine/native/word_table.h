// A hash table keyed by words, and the loop that looks up every word of a text in it.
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
  explicit Key(Bytes text) { set(text); }

  // `padded` promises that 16 bytes may be read from the start of the text, whatever its size.
  void set(Bytes text, bool padded = false) {
    if (text.size() > Packed::kInline) return set_long(text);
    static constexpr uint64_t kOnesThenZeros[4] = {~0ull, ~0ull, 0, 0};
    const char* mask = reinterpret_cast<const char*>(kOnesThenZeros) + 16 - text.size();
    Packed raw = padded ? load<Packed>(text.data()) : copy(text);
    set_short(raw.low & load<uint64_t>(mask),
              (raw.high & load<uint64_t>(mask + 8)) | uint64_t(text.size()) << 56);
  }

  Key& set(const Packed& packed) {
    packed.is_long() ? set_long(packed.bytes()) : set_short(packed.low, packed.high);
    return *this;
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

  void set_short(uint64_t low, uint64_t high) {
    word.low = low, word.high = high, hash = scramble(low, high);
  }

  [[gnu::noinline]] void set_long(Bytes text) {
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

// Words with a value each. The entries lie side by side in order of insertion, so the frequent
// words, which come early, share a few pages. The hash table proper is an index of four bytes a
// slot, small enough for the processor's cache.
//
// The table owns its long strings. An insertion may move the entries, and so the inline strings.
template <class Value>
class WordTable {
 public:
  struct Entry {
    Packed word;
    Value value;
  };

  size_t size() const { return size_; }
  size_t long_bytes() const { return strings_.taken(); }
  Entry* begin() const { return entries_.begin() + 1; }
  Entry* end() const { return begin() + size_; }
  Entry& operator[](size_t i) const { return begin()[i]; }

  [[gnu::noinline]] Entry* find(const Key& key) const {
    for (size_t at = home(key); uint32_t slot = slots_[at]; at = (at + 1) & mask_)
      if ((slot & ~mask_) == tag(key) && key.matches(entries_[slot & mask_].word))
        return &entries_[slot & mask_];
    return nullptr;
  }

  // Adds a word that is not there yet.
  [[gnu::noinline]] Entry& insert(const Key& key, Value value) {
    reserve(size_ + 1);
    *end() = {own(key.word), value};
    index(key, ++size_);
    return end()[-1];
  }

  // For each of `count` keys, at most kBatch, guesses an entry and starts to load it. The batch
  // goes through each step together, so that its cache misses overlap.
  // set_key(i) fills keys[i] in place: copying a key just after it is made stalls the processor.
  template <class SetKey>
  void guess(size_t count, SetKey set_key, const Key* keys, uint32_t* __restrict guesses) const {
    for (size_t i = 0; i < count; ++i) {
      set_key(i);
      __builtin_prefetch(&slots_[home(keys[i])]);
    }
    for (size_t i = 0; i < count; ++i) {
      size_t at = home(keys[i]);
      uint32_t first = slots_[at], second = slots_[(at + 1) & mask_];
      guesses[i] = ((first ^ tag(keys[i])) <= mask_ ? first : second) & mask_;
      __builtin_prefetch(&entries_[guesses[i]]);
    }
  }

  // As find(key), but quicker if the guess is right. Insertions since the guess do no harm.
  Entry* find(const Key& key, uint32_t guess) const {
    Entry* entry = &entries_[guess];
    bool right = entry->word.low == key.word.low && entry->word.high == key.word.high;
    return __builtin_expect(right, true) ? entry : find(key);
  }

  // The same string, living as long as the table.
  Packed own(Packed text) {
    if (!text.is_long()) return text;
    char* copy = strings_.take(text.bytes().size());
    text.bytes().copy(copy, Bytes::npos);
    return {reinterpret_cast<uintptr_t>(copy), text.high};
  }

  void reserve(size_t words) {
    if (words >= entries_.size()) grow(words);
  }

  void clear() {
    std::fill(slots_.begin(), slots_.end(), 0);
    strings_ = {};
    size_ = 0;
  }

 private:
  // A slot is 0, or an entry's number in the bits of mask_, under more bits of its hash.
  size_t home(const Key& key) const { return key.hash >> 32 & mask_; }
  uint32_t tag(const Key& key) const { return key.hash & ~mask_; }

  void index(const Key& key, uint32_t number) {
    size_t at = home(key);
    while (slots_[at]) at = (at + 1) & mask_;
    slots_[at] = tag(key) | number;
  }

  [[gnu::noinline]] void grow(size_t words) {
    if (words > 1u << 31) throw std::bad_alloc();
    size_t count = slots_.size();
    while (words >= count / 2) count *= 2;
    Array<uint32_t> slots(count);
    entries_.grow(count / 2);
    slots_ = std::move(slots);
    mask_ = count - 1;
    for (size_t i = 0; i < size_; ++i) {
      if (i + 16 < size_) __builtin_prefetch(&slots_[home(Key().set(begin()[i + 16].word))]);
      index(Key().set(begin()[i].word), i + 1);
    }
  }

  Array<Entry> entries_{16};  // the first stays empty, and matches no word
  Array<uint32_t> slots_{32};
  uint32_t mask_ = 31;
  size_t size_ = 0;
  Arena<char> strings_;
};

// Some words of a text, ready to be looked up in a table.
struct Batch {
  const char* text;
  const size_t* edges;
  size_t count;
  Key keys[kBatch];
  uint32_t guesses[kBatch];

  template <class Table>
  Batch(Bytes all, const size_t* edges, size_t count, const Table& table)
      : text(all.data()), edges(edges), count(count) {
    auto quickly = [&](size_t i) { keys[i].set(word(i), true); };
    auto safely = [&](size_t i) { keys[i].set(word(i)); };
    bool padded = count && edges[2 * count - 1] + 16 <= all.size();
    if (padded) table.guess(count, quickly, keys, guesses);
    else table.guess(count, safely, keys, guesses);
  }

  Bytes word(size_t i) const { return {text + edges[2 * i], edges[2 * i + 1] - edges[2 * i]}; }
};

// Calls visit(word, key, entry or null) for each word of the text.
template <class Table, class Visit>
void for_each_word(Bytes text, const Table& table, Visit visit) {
  for_each_batch(text, [&](const size_t* edges, size_t count) {
    Batch batch(text, edges, count, table);
    for (size_t i = 0; i < count; ++i)
      visit(batch.word(i), batch.keys[i], table.find(batch.keys[i], batch.guesses[i]));
  });
}
