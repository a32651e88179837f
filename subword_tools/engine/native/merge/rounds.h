// Applies the merges to a word of any length, with or without dropout. Each round joins every
// occurrence of the pair that comes first in the codes.
#pragma once

#include <functional>

#include "../stages/dropout.h"
#include "merge_table.h"

namespace subword {

// Merges a word in rounds, with the same steps and the same draws as merge_with_heap in
// python/merging.py. One thread may use it for word after word. The merge table must outlive it.
class Rounds {
 public:
  explicit Rounds(const MergeTable& merges) : merges_(merges) {}

  // Merges the word, and calls visit(start) with each final symbol's place in it.
  template <class Visit>
  void merge(Bytes word, DropoutGenerator& generator, Visit visit) {
    nodes_.clear();
    merges_.spell(word, [&](Symbol symbol, size_t at) {
      uint32_t i = nodes_.size();
      nodes_.push_back({symbol, uint32_t(at), i - 1, i + 1, {}});
    });
    nodes_.back().next = kNone;
    heap_.clear();
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      offer(i);
    }
    for (;;) {
      // Each round takes pairs off the heap until it has all the visible ones of the best rank.
      chosen_.clear();
      hidden_.clear();
      uint32_t rank = 0;
      while (!heap_.empty() && (chosen_.empty() || rank_of(heap_[0]) == rank)) {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
        uint32_t i = node_of(heap_.back());
        rank = rank_of(heap_.back());
        heap_.pop_back();
        if (nodes_[i].rule.rank != rank) {
          continue;  // this pair has since been merged away
        }
        if (generator.hides()) {
          hidden_.push_back(i);
        } else {
          chosen_.push_back(i);
        }
      }
      if (chosen_.empty()) {
        break;
      }
      for (uint32_t i : hidden_) {
        push(i);
      }
      for (uint32_t i : chosen_) {
        if (nodes_[i].rule.rank) {
          join(i);
        }
      }
      for (uint32_t i : chosen_) {
        if (nodes_[i].next == kGone) {
          continue;
        }
        if (nodes_[i].previous != kNone) {
          offer(nodes_[i].previous);
        }
        offer(i);
      }
    }
    for_each_symbol([&](size_t start, Symbol) { visit(start); });
  }

  // Calls visit(start, symbol) for each final symbol of the word that was merged last.
  template <class Visit>
  void for_each_symbol(Visit visit) const {
    for (uint32_t i = 0; i != kNone; i = nodes_[i].next) {
      visit(nodes_[i].start, nodes_[i].symbol);
    }
  }

 private:
  // A heap entry has a rank in its high 32 bits and a node's number in its low 32 bits. So entries
  // sort by rank, and then from left to right in the word.
  static uint32_t rank_of(uint64_t entry) { return entry >> 32; }
  static uint32_t node_of(uint64_t entry) { return uint32_t(entry); }

  // Puts the pair that starts at node i on the heap.
  void push(uint32_t i) {
    heap_.push_back((uint64_t(nodes_[i].rule.rank) << 32) | i);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  // Looks up the pair that starts at node i, and puts it on the heap if it has a merge and its rank
  // has changed.
  HOT void offer(uint32_t i) {
    Node& node = nodes_[i];
    Rule rule = {};
    if (node.next != kNone) {
      rule = merges_.rule(node.symbol, nodes_[node.next].symbol);
    }
    bool is_new = rule.rank != node.rule.rank;
    node.rule = rule;
    if (is_new && rule.rank) {
      push(i);
    }
  }

  // Merges node i with the next one, which leaves the list.
  void join(uint32_t i) {
    assert(nodes_[i].next < nodes_.size());
    Node& node = nodes_[i];
    Node& gone = nodes_[node.next];
    node.symbol = node.rule.merged;
    node.next = gone.next;
    gone.next = kGone;
    if (node.next != kNone) {
      nodes_[node.next].previous = i;
    }
    gone.rule = {};
  }

  static constexpr uint32_t kNone = UINT32_MAX;      // the link at either end of the word
  static constexpr uint32_t kGone = UINT32_MAX - 1;  // `next` of a node that was merged away

  // One symbol of the word, in a doubly linked list.
  struct Node {
    Symbol symbol;
    uint32_t start, previous, next;
    Rule rule;  // for this symbol and the next
  };

  const MergeTable& merges_;
  std::vector<Node> nodes_;
  std::vector<uint64_t> heap_;
  std::vector<uint32_t> chosen_, hidden_;
};

}  // namespace subword
