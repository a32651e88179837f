// Holds the codes in a table that finds the merge of any pair quickly.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "symbols.h"

namespace subword {

// What the codes say of one pair of symbols.
struct Rule {
  uint32_t rank;  // from 1; 0 where a pair has no merge
  Symbol merged;
};

// A perfect hash table of the rules. Half of all lookups find nothing, so probing would often be
// mispredicted; here a lookup reads one slot and has no branch. Pairs fall into small groups, and
// each group has a multiplier, found by trial, that sends its pairs to free slots.
class PerfectHash {
 public:
  using Slot = PairTable<Rule>::Slot;

  // Builds the table. If a pair is listed twice, its first rule counts.
  explicit PerfectHash(const std::vector<Slot>& rules = {}) {
    slots_.resize(rules.size() * 3 / 2 + 1);
    trials_.resize(rules.size() / 2 + 1);

    // Links the rules of each group into a list. It goes backwards, so that each is in order of
    // rank.
    std::vector<uint32_t> first_in_group(trials_.size(), kEnd);
    std::vector<uint32_t> next_in_group(rules.size());
    for (uint32_t i = rules.size(); i--;) {
      uint32_t& first = first_in_group[group_of(rules[i].key)];
      next_in_group[i] = first;
      first = i;
    }

    std::vector<Slot> group;
    for (size_t g = 0; g < trials_.size(); ++g) {
      group.clear();
      for (uint32_t i = first_in_group[g]; i != kEnd; i = next_in_group[i]) {
        auto is_same = [&](const Slot& earlier) { return earlier.key == rules[i].key; };
        if (std::none_of(group.begin(), group.end(), is_same)) {
          group.push_back(rules[i]);
        }
      }
      while (!place_all_or_none(group)) {
        ++trials_[g];
      }
    }
  }

  // A lookup that has been started: the processor is fetching its slot, and rule() reads it.
  struct Lookup {
    uint64_t key;
    const Slot* slot;
    Rule rule() const {
      return {zero_unless(slot->key == key, slot->value.rank), slot->value.merged};
    }
  };

  // Starts to load the pair's slot. The caller can do other work before it reads the rule.
  Lookup start_lookup(Symbol left, Symbol right) const {
    uint64_t key = pair_key(left, right);
    const Slot* slot = &slots_[place_of(key)];
    __builtin_prefetch(slot);
    return {key, slot};
  }

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  size_t group_of(uint64_t key) const { return scale_hash(key * kGoldenRatio, trials_.size()); }

  // Returns the number of the only slot that can hold this pair.
  size_t place_of(uint64_t key) const {
    uint64_t hash = key * kGoldenRatio;
    uint64_t folded = hash ^ (hash >> 32);
    uint64_t multiplier = (2 * trials_[group_of(key)] + 1) * 0xD6E8FEB86659FD93;  // any odd number
    return scale_hash(folded * multiplier, slots_.size());
  }

  // Puts a group's rules into their slots. If one is taken, it undoes that and returns false.
  bool place_all_or_none(const std::vector<Slot>& group) {
    for (size_t i = 0; i < group.size(); ++i) {
      Slot& slot = slots_[place_of(group[i].key)];
      if (slot.used()) {
        while (i--) {
          slots_[place_of(group[i].key)] = {};
        }
        return false;
      }
      slot = group[i];
    }
    return true;
  }

  std::vector<Slot> slots_;
  std::vector<uint16_t> trials_;  // for each group, how many multipliers failed
};

// Holds the codes' symbols and rules. It never changes once built, so any number of threads may
// share one.
class MergeTable {
 public:
  // Reads the codes. Each line of `merges` is `left right`. `end_stands_alone` is for version 0.1,
  // in which </w> starts as a symbol of its own.
  MergeTable(Bytes merges, bool end_stands_alone) : end_stands_alone_(end_stands_alone) {
    std::vector<PerfectHash::Slot> rules;
    rules.reserve(count_lines(merges));
    symbols_.reserve(rules.capacity());
    while (!merges.empty()) {
      Bytes line = take_until(merges, '\n');
      Bytes left = take_until(line, ' ');
      Bytes right = line;
      if (left.empty() || right.empty()) {
        throw std::invalid_argument("a merge needs two symbols");
      }
      uint64_t pair = pair_key(symbols_.add(left), symbols_.add(right));
      Symbol merged = symbols_.add(left, right);
      uint32_t rank = ++size_;
      rules.push_back({pair, {rank, merged}});
    }
    rules_ = PerfectHash(rules);
  }

  uint32_t size() const { return size_; }
  Rule rule(Symbol left, Symbol right) const { return start_lookup(left, right).rule(); }
  PerfectHash::Lookup start_lookup(Symbol left, Symbol right) const {
    return rules_.start_lookup(left, right);
  }

  // Calls visit(symbol, start) for each symbol that the word starts as. A character that no merge
  // uses is kNoSymbol.
  template <class Visit>
  HOT void spell(Bytes word, Visit visit) const {
    for (size_t at = 0, end; at < word.size(); at = end) {
      end = character_end(word, at);
      bool last = end == word.size() && !end_stands_alone_;
      visit(symbols_.alphabet().find({&word[at], end - at}, last), at);
    }
    if (end_stands_alone_) {
      visit(symbols_.find(kEndOfWord), word.size());
    }
  }

 private:
  Symbols symbols_;
  PerfectHash rules_;
  uint32_t size_ = 0;
  bool end_stands_alone_;
};

}  // namespace subword
