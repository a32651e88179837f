// The two ways to merge one word: a scan for the usual short word, and a heap for any other.
#pragma once

#include <functional>

#include "model.h"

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

// Merges the leftmost best pair, again and again. That equals merging in rounds unless a merge
// makes a pair that outranks it, which learned codes never do; then the scan gives up.
//
// Each merge waits on memory for the ranks of the two pairs that it makes. So asking for them and
// reading them are separate calls, and the caller takes turns among several words.
class Scan {
 public:
  // False if the word, or the model, is too large for a scan.
  bool start(const Model& model, Bytes word) {
    gave_up_ = word.size() > kLongest || model.size() >= kNever >> 7;
    if (gave_up_) return false;
    uint32_t end = 1;
    auto append = [&](Symbol symbol, size_t at) { symbols_[end] = symbol, starts_[end++] = at; };
    model.spell(word, append);
    symbols_[0] = symbols_[end] = kNoSymbol;  // so that every symbol has two neighbours
    for (uint32_t i = 0; i < end; i += 16) std::fill_n(orders_ + i, 16, kNever);
    for (uint32_t i = 1; i + 1 < end; ++i) store_rule(ask(model, i, i + 1));
    end_ = end, live_ = ~0ull >> (63 - end), last_ = 0;
    return true;
  }

  // Makes one merge, or returns false. After a merge, settle() must come before the next step.
  bool step(const Model& model) {
    uint32_t best = least_order(), i = best & 63;
    gave_up_ = best < last_;
    if (best == kNever || gave_up_) return false;
    last_ = best;
    uint64_t after = live_ & ~1ull << i, before = live_ & ~(~0ull << i);
    size_t gone = __builtin_ctzll(after);
    live_ ^= 1ull << gone;
    symbols_[i] = merged_[i];
    orders_[gone] = kNever;
    left_ = ask(model, 63 - __builtin_clzll(before), i);
    right_ = ask(model, i, __builtin_ctzll(after & (after - 1)));
    return true;
  }

  void settle() { store_rule(left_), store_rule(right_); }

  bool gave_up() const { return gave_up_; }

  // Calls visit(start) with each final symbol's place in the word.
  template <class Visit>
  void for_each_start(Visit visit) const {
    for (uint64_t live = live_ ^ (1 | 1ull << end_); live; live &= live - 1)
      visit(starts_[__builtin_ctzll(live)]);
  }

 private:
  static constexpr size_t kLongest = 61;  // bytes; with </w> and both ends, 64 symbols

  // An order is a pair's rank, then its index. Positive floats sort as their bits do, and SSE2 has
  // a minimum for floats but not for integers; kFirst and kNever keep the bits a normal float.
  static constexpr uint32_t kFirst = 1 << 23, kNever = 0x7F000000;

  struct Pair {
    uint32_t index;
    Rules::Lookup lookup;
  };

  Pair ask(const Model& model, uint32_t i, size_t next) const {
    return {i, model.ask(symbols_[i], symbols_[next])};
  }

  void store_rule(const Pair& pair) {
    Rule rule = pair.lookup.rule();
    orders_[pair.index] = std::min((rule.rank - 1) << 6 | pair.index, kNever - kFirst) + kFirst;
    merged_[pair.index] = rule.merged;
  }

  uint32_t least_order() const {
    using Four = float __attribute__((vector_size(16)));
    auto min = [](auto a, auto b) { return a < b ? a : b; };
    auto four = [&](size_t i) { return load<Four>(orders_ + i); };
    Four low = four(0);
    for (size_t i = 0; i < end_; i += 16)
      low = min(low, min(min(four(i), four(i + 4)), min(four(i + 8), four(i + 12))));
    float lowest = min(min(low[0], low[1]), min(low[2], low[3]));
    return load<uint32_t>(&lowest);
  }

  Symbol symbols_[64], merged_[64];
  uint32_t orders_[64], end_, last_;
  uint64_t live_;  // a bit for each symbol that is not merged away
  Pair left_, right_;  // the pairs that the last merge made
  uint8_t starts_[64];
  bool gave_up_;
};

// The same steps, and the same draws, as merge_in_rounds in python/merging.py.
class Rounds {
 public:
  explicit Rounds(const Model& model) : model_(model) {}

  // Calls visit(start) with each final symbol's place in the word.
  template <class Visit>
  void merge(Bytes word, Dropout& dropout, Visit visit) {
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
    for (uint32_t i = 0; i != kNone; i = nodes_[i].next) visit(nodes_[i].start);
  }

 private:
  void push(uint32_t i) {
    heap_.push_back(uint64_t(nodes_[i].rule.rank) << 32 | i);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  // Looks up the pair that starts at node i, and heaps it if it is new.
  void offer(uint32_t i) {
    Node& node = nodes_[i];
    Rule rule = {};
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
    Rule rule;  // for this symbol and the next
  };

  const Model& model_;
  std::vector<Node> nodes_;
  std::vector<uint64_t> heap_;  // rank, then node
  std::vector<uint32_t> chosen_, hidden_;
};
