// Codes, indexed for segmenting.
#pragma once

#include <stdexcept>
#include <utility>

#include "symbols.h"

struct Rule {
  uint32_t rank;  // from 1; 0 where a pair has no merge
  Symbol merged;
};

// A perfect hash table of the merges. Half of all lookups find nothing, so probing would be
// mispredicted all the time; here a lookup reads one slot and has no branch. Pairs fall into small
// groups, and each group has a multiplier, found by trial, that sends its pairs to free slots.
class Rules {
 public:
  using Slot = PairTable<Rule>::Slot;

  explicit Rules(const PairTable<Rule>& table = {}) {
    std::vector<Slot> rules;
    for (const Slot& slot : table.slots())
      if (slot.used()) rules.push_back(slot);
    slots_.resize(rules.size() * 3 / 2 + 1);
    multipliers_.resize(rules.size() / 2 + 1);
    std::vector<uint32_t> first(multipliers_.size()), next(rules.size());  // lists, counted from 1
    for (uint32_t i = 0; i < rules.size(); ++i)
      next[i] = std::exchange(first[group(hash(rules[i].key))], i + 1);
    for (size_t g = 0; g < first.size(); ++g)
      for (uint32_t i = first[g]; i;) {
        Slot& slot = slots_[place(rules[i - 1].key)];
        if (!slot.used()) {
          slot = rules[i - 1], i = next[i - 1];
          continue;
        }
        for (uint32_t j = first[g]; j != i; j = next[j - 1]) slots_[place(rules[j - 1].key)] = {};
        ++multipliers_[g], i = first[g];
      }
  }

  // A lookup whose slot is on its way from memory.
  struct Lookup {
    uint64_t key;
    const Slot* slot;
    Rule rule() const {
      return {slot->value.rank & -uint32_t(slot->key == key), slot->value.merged};
    }
  };

  Lookup ask(Symbol left, Symbol right) const {
    uint64_t key = uint64_t(left) << 32 | right;
    const Slot* slot = &slots_[place(key)];
    __builtin_prefetch(slot);
    return {key, slot};
  }

 private:
  static uint64_t hash(uint64_t key) { return key * 0x9E3779B97F4A7C15; }
  size_t group(uint64_t hashed) const { return (hashed >> 32) * multipliers_.size() >> 32; }
  size_t place(uint64_t key) const {
    uint64_t hashed = hash(key), odd = 2 * multipliers_[group(hashed)] + 1;
    return ((hashed ^ hashed >> 32) * odd * 0xD6E8FEB86659FD93 >> 32) * slots_.size() >> 32;
  }

  std::vector<Slot> slots_;
  std::vector<uint32_t> multipliers_;
};

// Never changes once built, so any number of threads may share one.
class Model {
 public:
  // Each line of `merges` is `left right`. In version 0.1, </w> starts as a symbol of its own.
  Model(Bytes merges, bool end_stands_alone) : end_stands_alone_(end_stands_alone) {
    PairTable<Rule> rules;
    while (!merges.empty()) {
      Bytes right = take_until(merges, '\n'), left = take_until(right, ' ');
      if (left.empty() || right.empty()) throw std::invalid_argument("a merge needs two symbols");
      Rule& rule = rules.at(symbols_.add(left), symbols_.add(right));
      ++size_;
      if (!rule.rank) rule = {size_, symbols_.add(left, right)};
    }
    rules_ = Rules(rules);
  }

  uint32_t size() const { return size_; }
  Rule rule(Symbol left, Symbol right) const { return ask(left, right).rule(); }
  Rules::Lookup ask(Symbol left, Symbol right) const { return rules_.ask(left, right); }

  // Calls visit(symbol, start) for each symbol that the word starts as. A character that no merge
  // uses is kNoSymbol.
  template <class Visit>
  void spell(Bytes word, Visit visit) const {
    for (size_t at = 0, end; at < word.size(); at = end) {
      end = character_end(word, at);
      bool last = end == word.size() && !end_stands_alone_;
      visit(symbols_.alphabet().find({&word[at], end - at}, last), at);
    }
    if (end_stands_alone_) visit(symbols_.find(kEndOfWord), word.size());
  }

 private:
  Symbols symbols_;
  Rules rules_;
  uint32_t size_ = 0;
  bool end_stands_alone_;
};
