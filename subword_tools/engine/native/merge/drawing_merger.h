// Applies BPE-dropout, using random numbers in the order that subword-nmt does, so that a seed
// gives the same pieces. python/drawing_merger.py defines it.
#pragma once

#include "../stages/rewriter.h"
#include "merge_table.h"
#include "pieces.h"

namespace subword {

// Writes each token of the text as its pieces. draw() gives the next random number.
template <class Draw>
void merge_drawing(const MergeTable& merges, Bytes text, double probability, Draw draw,
                   Buffer& out) {
  struct Node {
    Symbol symbol;
    uint32_t start;
    Rule visible;  // for this symbol and the next, in this round
  };
  std::vector<Node> nodes;

  // Draws for every pair, then merges the best one that stayed visible. False if there was none.
  auto merge_round = [&] {
    uint32_t best = UINT32_MAX;
    for (size_t i = 0; i + 1 < nodes.size(); ++i) {
      bool shown = probability == 0 || draw() > probability;
      nodes[i].visible = shown ? merges.rule(nodes[i].symbol, nodes[i + 1].symbol) : Rule{};
      if (nodes[i].visible.rank) {
        best = std::min(best, nodes[i].visible.rank);
      }
    }
    size_t kept = 0;
    for (size_t i = 0; i < nodes.size(); ++i) {
      Node node = nodes[i];
      if (i + 1 < nodes.size() && node.visible.rank == best) {
        node.symbol = node.visible.merged;
        ++i;  // the next symbol is now part of this one
      }
      nodes[kept++] = node;
    }
    nodes.resize(kept);
    return best != UINT32_MAX;
  };

  Gaps gaps(text);
  for_each_word(text, [&](Bytes marked) {
    gaps.copy_up_to(marked, out);
    write_pieces(marked, text, out, [&](Bytes word, auto visit) {
      if (character_end(word, 0) == word.size()) {
        return;  // one character takes no draw
      }
      nodes.clear();
      merges.spell(word,
                   [&](Symbol symbol, size_t at) { nodes.push_back({symbol, uint32_t(at), {}}); });
      while (merge_round()) {}
      for (const Node& node : nodes) {
        visit(node.start);
      }
    });
  });
  gaps.copy_rest(out);
}

}  // namespace subword
