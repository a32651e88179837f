// Codes, indexed for segmenting, and the two ways to merge one word with them.
#pragma once

#include <functional>
#include <stdexcept>
#include <utility>

#include "symbols.h"

// Never changes once built, so any number of threads may share one.
class Model {
 public:
  struct Rule {
    uint32_t rank;  // from 1; 0 where a pair has no merge
    Symbol merged;
  };

  // Each line of `merges` is `left right`. In version 0.1, </w> starts as a symbol of its own.
  Model(Bytes merges, bool end_stands_alone) : end_stands_alone_(end_stands_alone) {
    for (uint32_t rank = 1; !merges.empty(); ++rank) {
      Bytes right = take_until(merges, '\n'), left = take_until(right, ' ');
      if (left.empty() || right.empty()) throw std::invalid_argument("a merge needs two symbols");
      Rule& rule = rules_.at(symbols_.add(left), symbols_.add(right));
      if (!rule.rank) rule = {rank, symbols_.add(left, right)};
    }
  }

  Rule rule(Symbol left, Symbol right) const { return rules_.find(left, right).value; }

  // Calls visit(symbol, start) for each symbol that the word starts as. A character that no merge
  // uses is kNoSymbol.
  template <class Visit>
  void spell(Bytes word, Visit visit) const {
    for (size_t at = 0, end; at < word.size(); at = end) {
      end = character_end(word, at);
      Bytes character(&word[at], end - at);
      visit(end < word.size() || end_stands_alone_ ? symbols_.find(character) : last(character), at);
    }
    if (end_stands_alone_) visit(symbols_.find(kEndOfWord), word.size());
  }

 private:
  Symbol last(Bytes character) const {
    char name[8];
    size_t size = character.copy(name, 4);
    return symbols_.find({name, size + kEndOfWord.copy(name + size, 4)});
  }

  Symbols symbols_;
  PairTable<Rule> rules_;
  bool end_stands_alone_;
};

// The same generator as python/dropout.py, which explains it.
struct Dropout {
  double probability = 0;
  uint64_t state = 0;

  static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
  }
  void start_line(uint64_t seed, uint64_t line) { state = mix(mix(seed) + line); }
  bool hides() {
    return probability > 0 && (mix(state += 0x9E3779B97F4A7C15) >> 11) * 0x1p-53 < probability;
  }
};

// Merges words. It holds scratch space, so each thread needs its own.
class Merger {
 public:
  explicit Merger(const Model& model) : model_(model) {}

  // Where each final symbol starts in the word. Valid until the next call.
  const std::vector<uint32_t>& merge(Bytes word, Dropout& dropout) {
    starts_.clear();
    if (dropout.probability > 0 || word.size() >= kShort || !merge_by_scan(word))
      merge_by_heap(word, dropout);
    return starts_;
  }

 private:
  static constexpr size_t kShort = 64;  // bytes

  // Merges the leftmost best pair, again and again. That equals merging in rounds unless a merge
  // makes a pair that outranks it, which learned codes never do; then this gives up.
  bool merge_by_scan(Bytes word) {
    Symbol symbols[kShort], merged[kShort];
    uint32_t starts[kShort];
    uint64_t order[kShort];  // rank, then index
    size_t size = 0;
    model_.spell(word, [&](Symbol symbol, size_t at) { symbols[size] = symbol, starts[size++] = at; });
    constexpr uint64_t kNever = uint64_t(UINT32_MAX) << 8;
    auto look_up = [&](size_t i, size_t next) {
      Model::Rule rule = model_.rule(symbols[i], symbols[next]);
      order[i] = uint64_t(rule.rank - 1) << 8 | i;
      merged[i] = rule.merged;
    };
    for (size_t i = 0; i + 1 < size; ++i) look_up(i, i + 1);
    uint64_t live = ~0ull >> (64 - size);
    for (uint64_t last = 0;;) {
      uint64_t best = kNever;
      for (size_t i = 0; i + 1 < size; ++i) best = std::min(best, order[i]);
      if (best == kNever) break;
      if (best < last) return false;
      last = best;
      size_t i = best & 0xFF;
      uint64_t after = live & ~1ull << i, before = live & ~(~0ull << i);
      size_t gone = __builtin_ctzll(after);
      live ^= 1ull << gone;
      after &= after - 1;
      symbols[i] = merged[i];
      order[i] = order[gone] = kNever;
      if (after) look_up(i, __builtin_ctzll(after));
      if (before) look_up(63 - __builtin_clzll(before), i);
    }
    for (; live; live &= live - 1) starts_.push_back(starts[__builtin_ctzll(live)]);
    return true;
  }

  // The same steps, and the same draws, as merge_in_rounds in python/merging.py.
  void merge_by_heap(Bytes word, Dropout& dropout) {
    nodes_.clear();
    model_.spell(word, [&](Symbol symbol, size_t at) {
      uint32_t i = nodes_.size();
      nodes_.push_back({symbol, uint32_t(at), i - 1, i + 1, {}});
    });
    nodes_.back().next = kNone;
    heap_.clear();
    for (uint32_t i = 0; i < nodes_.size(); ++i) offer(i);
    for (;;) {
      chosen_.clear();
      hidden_.clear();
      uint32_t rank = 0;
      while (!heap_.empty() && (chosen_.empty() || heap_[0] >> 32 == rank)) {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
        uint32_t i = uint32_t(heap_.back());
        rank = heap_.back() >> 32;
        heap_.pop_back();
        if (nodes_[i].rule.rank == rank) (dropout.hides() ? hidden_ : chosen_).push_back(i);
      }
      if (chosen_.empty()) break;
      for (uint32_t i : hidden_) push(i);
      for (uint32_t i : chosen_)
        if (nodes_[i].rule.rank) join(i);
      for (uint32_t i : chosen_) {
        if (nodes_[i].next == kGone) continue;
        if (nodes_[i].previous != kNone) offer(nodes_[i].previous);
        offer(i);
      }
    }
    for (uint32_t i = 0; i != kNone; i = nodes_[i].next) starts_.push_back(nodes_[i].start);
  }

  void push(uint32_t i) {
    heap_.push_back(uint64_t(nodes_[i].rule.rank) << 32 | i);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  // Looks up the pair that starts at node i, and heaps it if it is new.
  void offer(uint32_t i) {
    Node& node = nodes_[i];
    Model::Rule rule = {};
    if (node.next != kNone) rule = model_.rule(node.symbol, nodes_[node.next].symbol);
    if (std::exchange(node.rule, rule).rank != rule.rank && rule.rank) push(i);
  }

  void join(uint32_t i) {
    Node &node = nodes_[i], &gone = nodes_[node.next];
    node.symbol = node.rule.merged;
    node.next = std::exchange(gone.next, kGone);
    if (node.next != kNone) nodes_[node.next].previous = i;
    gone.rule = {};
  }

  static constexpr uint32_t kNone = UINT32_MAX, kGone = UINT32_MAX - 1;
  struct Node {
    Symbol symbol;
    uint32_t start, previous, next;
    Model::Rule rule;  // for this symbol and the next
  };

  const Model& model_;
  std::vector<Node> nodes_;
  std::vector<uint64_t> heap_;  // rank, then node
  std::vector<uint32_t> starts_, chosen_, hidden_;
};
