// Gives symbols small numbers, and stores values under pairs of those numbers.
#pragma once

#include <string>

#include "../base/characters.h"
#include "../base/marks.h"
#include "word_table.h"

namespace subword {

using Symbol = uint32_t;
constexpr Symbol kNoSymbol = 0;

// Packs two symbols into one number.
constexpr uint64_t pair_key(Symbol left, Symbol right) { return (uint64_t(left) << 32) | right; }

// Maps pairs of symbols to values, by open addressing with linear probing. A pair that starts with
// kNoSymbol is never stored.
template <class Value>
class PairTable {
 public:
  struct Slot {
    uint64_t key;
    Value value;
    bool used() const { return key != 0; }
    Symbol left() const { return key >> 32; }
    Symbol right() const { return Symbol(key); }
  };

  const Array<Slot>& slots() const { return slots_; }
  void prefetch(Symbol left, Symbol right) const {
    size_t first = home(pair_key(left, right));
    __builtin_prefetch(&slots_[first]);
    __builtin_prefetch(&slots_[(first + 3) & (slots_.size() - 1)]);  // a search often gets so far
  }

  size_t size() const { return size_; }

  // Makes room for so many pairs.
  void reserve(size_t pairs) {
    while (pairs > slots_.size() / 4 * 3) {
      grow();
    }
  }

  // Returns the pair's slot or, if it has none, an unused one, whose value is all zeros.
  Slot& find(Symbol left, Symbol right) const {
    uint64_t key = pair_key(left, right);
    size_t i = home(key);
    while (slots_[i].key != key && slots_[i].used()) {
      i = (i + 1) & (slots_.size() - 1);
    }
    return slots_[i];
  }

  // Returns the pair's value, and adds it as zeros if it is new. The value stays in place until the
  // next new pair.
  HOT Value& at(Symbol left, Symbol right) {
    assert(left != kNoSymbol);
    Slot* slot = &find(left, right);
    if (!slot->used()) {
      ++size_;
      if (size_ > slots_.size() / 4 * 3) {
        grow();
        slot = &find(left, right);
      }
      slot->key = pair_key(left, right);
    }
    return slot->value;
  }

 private:
  // Returns the first slot to try for a key.
  size_t home(uint64_t key) const { return (key * kGoldenRatio) >> shift_; }

  [[gnu::noinline]] void grow() {
    Array<Slot> old(2 * slots_.size());
    std::swap(old, slots_);
    --shift_;
    for (const Slot& slot : old) {
      if (slot.used()) {
        find(slot.left(), slot.right()) = slot;
      }
    }
  }

  Array<Slot> slots_{256};
  size_t size_ = 0;
  int shift_ = 64 - 8;  // leaves as many bits of a hash as it takes to number the slots
};

// Finds the symbols of single characters, without hashing strings.
class Alphabet {
 public:
  // Returns the character's symbol, or kNoSymbol if it was never set. `last` asks for the character
  // with </w> joined to it.
  HOT Symbol find(char32_t code, bool last) const {
    return code < kDirect ? direct_[last][code] : others_.find(code, last).value;
  }

  Symbol find(Bytes character, bool last) const { return find(take_character(character), last); }

  void set(char32_t code, bool last, Symbol symbol) {
    if (code < kDirect) {
      direct_[last][code] = symbol;
    } else {
      others_.at(code, last) = symbol;
    }
  }

 private:
  static constexpr uint32_t kDirect = 0x800;  // Latin, Greek, Cyrillic, Hebrew and Arabic

  Symbol direct_[2][kDirect] = {};  // inside a word, and at its end
  PairTable<Symbol> others_;
};

// Numbers strings from 1. A symbol is its string: two merges that spell the same get one number.
class Symbols {
 public:
  size_t size() const { return names_.size() + 1; }
  void reserve(size_t symbols) { names_.reserve(symbols); }
  const Alphabet& alphabet() const { return alphabet_; }
  Bytes name(Symbol symbol) const { return names_[symbol - 1].word.bytes(); }

  // Returns the symbol with this name, and numbers it if it is new.
  Symbol add(Bytes name) {
    Key key(name);
    auto* known = names_.find(key);
    if (known) {
      return known->value;
    }
    Symbol symbol = names_.insert(key, size()).value;
    Bytes rest = name;
    char32_t first = take_character(rest);
    if (rest.empty() || rest == kEndOfWord) {
      alphabet_.set(first, !rest.empty(), symbol);
    }
    return symbol;
  }

  // Does the same for the name that two strings spell together.
  Symbol add(Bytes left, Bytes right) { return add(joined_.assign(left).append(right)); }

  // Returns the symbol with this name, or kNoSymbol if there is none.
  Symbol find(Bytes name) const {
    auto* entry = names_.find(Key(name));
    return entry ? entry->value : kNoSymbol;
  }

 private:
  WordTable<Symbol> names_;
  Alphabet alphabet_;
  std::string joined_;
};

}  // namespace subword
