// Symbols as small numbers, and a table keyed by pairs of them.
#pragma once

#include <string>

#include "word_table.h"

using Symbol = uint32_t;
constexpr Symbol kNoSymbol = 0;

// Open addressing with linear probing. A pair that starts with kNoSymbol is never stored.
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
    __builtin_prefetch(&slots_[home(key_of(left, right))]);
  }

  // The pair's slot, or an unused one, whose value is all zeros.
  Slot& find(Symbol left, Symbol right) const {
    uint64_t key = key_of(left, right);
    size_t i = home(key);
    while (slots_[i].key != key && slots_[i].used()) i = (i + 1) & (slots_.size() - 1);
    return slots_[i];
  }

  // The pair's value, which starts as zeros. It stays in place until the next new pair.
  Value& at(Symbol left, Symbol right) {
    Slot* slot = &find(left, right);
    if (!slot->used()) {
      if (++size_ > slots_.size() / 2) grow(), slot = &find(left, right);
      slot->key = key_of(left, right);
    }
    return slot->value;
  }

 private:
  static uint64_t key_of(Symbol left, Symbol right) { return uint64_t(left) << 32 | right; }
  size_t home(uint64_t key) const { return key * 0x9E3779B97F4A7C15 >> shift_; }

  [[gnu::noinline]] void grow() {
    Array<Slot> old(2 * slots_.size());
    std::swap(old, slots_);
    --shift_;
    for (const Slot& slot : old)
      if (slot.used()) find(slot.left(), slot.right()) = slot;
  }

  Array<Slot> slots_{256};
  size_t size_ = 0;
  int shift_ = 64 - 8;
};

// Numbers strings from 1. A symbol is its string: two merges that spell the same get one number.
class Symbols {
 public:
  size_t size() const { return names_.size(); }
  Bytes name(Symbol symbol) const { return names_[symbol].bytes(); }

  Symbol add(Bytes name) {
    Key key(name);
    if (Symbol known = numbers_.find(key).value) return known;
    Symbol symbol = size();
    names_.push_back(numbers_.insert(key, symbol).word);
    if (name.size() == 1 && uint8_t(name[0]) < 128) ascii_[uint8_t(name[0])] = symbol;
    return symbol;
  }

  Symbol add(Bytes left, Bytes right) { return add(joined_.assign(left).append(right)); }

  // kNoSymbol if there is no such symbol.
  Symbol find(Bytes name) const {
    if (name.size() == 1 && uint8_t(name[0]) < 128) return ascii_[uint8_t(name[0])];
    return numbers_.find(Key(name)).value;
  }

 private:
  WordTable<Symbol> numbers_;
  std::vector<Packed> names_{Packed{}};
  Symbol ascii_[128] = {};
  std::string joined_;
};
