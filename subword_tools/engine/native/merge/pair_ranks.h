// A perfect hash table that finds the rank of any pair of symbols: the place of its merge in the
// codes.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "../tables/symbols.h"

namespace subword {

// Finds a pair's place in a fixed list. Half of all lookups find nothing, so probing would often be
// mispredicted; here a lookup reads one slot and has no branch. A pair's hash gives it a home and a
// small group. Each group has an offset, found by trial, from its pairs' homes to free slots.
class PairRanks {
 public:
  // Slots are small, so that the table stays in the processor's cache. They hold only the low 16
  // bits of each symbol, which for most codes is all of it.
  struct Slot {
    uint32_t short_key;
    uint32_t rank;  // 0 in a free slot
  };

  // A lookup that has been started: the processor is fetching its slot.
  struct Lookup {
    Symbol left, right;
    const Slot* slot;
  };

  // Ranks the pairs from 1. If one is listed twice, its first rank counts.
  explicit PairRanks(std::vector<uint64_t> keys = {}, size_t symbols = 0)
      : keys_(std::move(keys)),
        short_keys_differ_(symbols <= 1 << 16),
        homes_(keys_.size() * 5 / 4 + 1),
        groups_(keys_.size() + 1) {
    while (!try_to_place_all()) {  // about one multiplier in three fails
      multiplier_ = scramble(multiplier_, 0) | 1;
    }
  }

  // Starts to load the pair's slot. The caller can do other work before it reads the rank.
  HOT Lookup start_lookup(Symbol left, Symbol right) const {
    Hash hash = hash_of(pair_key(left, right));
    const Slot* slot = &slots_[hash.home + offsets_[hash.group]];
    __builtin_prefetch(slot);
    return {left, right, slot};
  }

  // Finishes a lookup. Returns 0 if the pair is not listed.
  HOT uint32_t rank(Lookup lookup) const {
    bool matches = lookup.slot->short_key == short_key(lookup.left, lookup.right);
    uint32_t rank = zero_unless(matches, lookup.slot->rank);
    if (short_keys_differ_ || rank == 0) {
      return rank;
    }
    return zero_unless(key_of(rank) == pair_key(lookup.left, lookup.right), rank);
  }

 private:
  struct Hash {
    size_t home, group;
  };

  static uint32_t short_key(Symbol left, Symbol right) { return (left << 16) ^ right; }
  uint64_t key_of(uint32_t rank) const { return keys_[rank - 1]; }

  // Takes the scrambled key as a fraction of 2^64, and multiplies it by the number of homes. The
  // whole part of the product is the home, and the fraction that is left chooses the group.
  HOT Hash hash_of(uint64_t key) const {
    __uint128_t among_homes = __uint128_t(key * multiplier_) * homes_;
    __uint128_t among_groups = __uint128_t(uint64_t(among_homes)) * groups_;
    return {size_t(among_homes >> 64), size_t(among_groups >> 64)};
  }

  size_t home_of(uint32_t rank) const { return hash_of(key_of(rank)).home; }

  // Fills the table. Returns false if no offset suits some group.
  bool try_to_place_all() {
    // Links the ranks of each group into a list that ends in 0. It goes backwards, so that each
    // list rises.
    std::vector<uint32_t> first_in_group(groups_);
    std::vector<uint32_t> next_in_group(keys_.size() + 1);
    std::vector<uint32_t> sizes(groups_);
    for (uint32_t rank = keys_.size(); rank > 0; --rank) {
      size_t group = hash_of(key_of(rank)).group;
      next_in_group[rank] = first_in_group[group];
      first_in_group[group] = rank;
      ++sizes[group];
    }

    // Large groups come first, while it is still easy to find free slots for them.
    std::vector<uint32_t> groups(groups_);
    std::iota(groups.begin(), groups.end(), 0);
    std::partition(groups.begin(), groups.end(), [&](uint32_t group) { return sizes[group] > 2; });

    offsets_.assign(groups_, 0);
    slots_.reserve(homes_ + UINT16_MAX);
    slots_.assign(homes_, {});
    std::vector<uint32_t> ranks;
    for (uint32_t group : groups) {
      ranks.clear();
      for (uint32_t rank = first_in_group[group]; rank != 0; rank = next_in_group[rank]) {
        auto shares_home = [&](uint32_t other) { return home_of(other) == home_of(rank); };
        auto other = std::find_if(ranks.begin(), ranks.end(), shares_home);
        if (other == ranks.end()) {
          ranks.push_back(rank);
        } else if (key_of(*other) != key_of(rank)) {
          return false;
        }
      }
      if (!try_to_place(ranks, offsets_[group])) {
        return false;
      }
    }
    return true;
  }

  // Puts a group into the table, at the first offset at which all its slots are free.
  bool try_to_place(const std::vector<uint32_t>& group, uint16_t& offset) {
    auto is_taken = [&](uint32_t rank) { return slots_[home_of(rank) + offset].rank != 0; };
    while (std::any_of(group.begin(), group.end(), is_taken)) {
      if (offset == UINT16_MAX) {
        return false;
      }
      ++offset;
      slots_.resize(std::max(slots_.size(), homes_ + offset));
    }
    for (uint32_t rank : group) {
      uint64_t key = key_of(rank);
      slots_[home_of(rank) + offset] = {short_key(key >> 32, Symbol(key)), rank};
    }
    return true;
  }

  std::vector<uint64_t> keys_;  // in order of rank
  bool short_keys_differ_;      // for any two pairs, so that a match needs no second look
  size_t homes_, groups_;
  uint64_t multiplier_ = kGoldenRatio;
  std::vector<Slot> slots_;
  std::vector<uint16_t> offsets_;  // of each group
};

}  // namespace subword
