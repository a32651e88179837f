// Holds all distinct words as linked symbols, in one flat array of four bytes a character.
//
// A symbol stands in the cell of its first character. If it spans more, its second and last cells
// hold its length, and those are the links to its neighbours. kNoSymbol stands between words.
//
//     l  o  w  e  r</w>  -      becomes      low  (3)  (3)  e  r</w>  -
#pragma once

#include "../base/marks.h"
#include "../tables/symbols.h"
#include "counter.h"

namespace subword {

using Position = uint32_t;

// Says which symbols a word starts as.
struct Start {
  bool in_pieces;   // the parts between its kCut marks, and not its characters
  Bytes left_out;   // each of these characters gets no cell, and divides its word as a space would
  bool marks_ends;  // the last symbol gets </w>
};

class Chain {
 public:
  Chain() = default;

  // Lays out some of the words, most frequent first, and adds their symbols to `symbols`.
  Chain(const WordCounts& words, Portion portion, const Start& start, Symbols& symbols) {
    const bool in_pieces = start.in_pieces;
    Symbols dividers;
    for_each_word(start.left_out, [&](Bytes character) { dividers.add(character); });
    // Leaves one empty cell after the word, unless there is one already.
    auto end_word = [&] {
      if (cells_[end_ - 1] != kNoSymbol) {
        ++end_;
      }
    };
    const size_t mark_size = in_pieces ? 1 : 0;  // the bytes between two symbols of a word
    size_t most = words.total_size(portion) + 2;
    if (most > UINT32_MAX) {
      throw std::length_error("the distinct words pass 4 GiB");
    }
    cells_ = Array<uint32_t>(most);
    words.for_each_ranked(portion, [&](const Packed& packed, uint64_t count) {
      Bytes word = packed.bytes();
      for (size_t at = 0, end; at < word.size(); at = end + mark_size) {
        end = in_pieces ? std::min(word.find(kCut, at), word.size()) : character_end(word, at);
        Bytes part(&word[at], end - at);
        bool last = start.marks_ends && end == word.size();
        Symbol known = in_pieces ? kNoSymbol : symbols.alphabet().find(part, last);
        if (known) {
          cells_[end_++] = known;
        } else if (dividers.find(part)) {
          end_word();
        } else {
          cells_[end_++] = symbols.add(part, last ? kEndOfWord : "");
        }
      }
      end_word();
      if (runs_.empty() || runs_.back().count != count) {
        runs_.push_back({count, 0});
      }
      runs_.back().end = end_;
      while ((first_run_.size() << kStride) < end_) {
        first_run_.push_back(runs_.size() - 1);
      }
    });
  }

  // Replaces each symbol s with numbers[s]. Nothing may have been joined yet.
  void renumber(const std::vector<Symbol>& numbers) {
    for (size_t at = 0, end = end_; at < end; ++at) {
      cells_[at] = numbers[cells_[at]];
    }
  }

  Symbol operator[](Position at) const { return cells_[at]; }
  Position next(Position at) const { return at + length(cells_[at + 1]); }
  Position previous(Position at) const { return at - length(cells_[at - 1]); }
  void prefetch(Position at) const {
    __builtin_prefetch(&cells_[at - 1]);
    __builtin_prefetch(&cells_[at] + 6);
  }

  // Returns the count of the word that holds this position.
  uint64_t weight(Position at) const {
    const Run* run = &runs_[first_run_[at >> kStride]];
    while (run->end <= at) {
      ++run;
    }
    return run->count;
  }

  // Puts `merged` in place of the symbols at `first` and `second`, which end before `end`.
  void join(Position first, Position second, Position end, Symbol merged) {
    assert(next(first) == second && next(second) == end && !(merged & kLink));
    cells_[first] = merged;
    uint32_t link = kLink | (end - first);
    cells_[end - 1] = link;
    cells_[first + 1] = link;
    cells_[second] = link;  // so that the absorbed symbol is no longer found there
  }

  // Calls visit(position, left, right, weight) for every pair of neighbours whose weight is not 0.
  template <class Visit>
  void for_each_pair(Visit visit) const {
    // Looking at every cell is quicker than following the links, as no read waits for another.
    Position at = 1;
    Position left_at = 0;
    Symbol left = kNoSymbol;
    for (const Run run : runs_) {
      for (; run.count && at < run.end; ++at) {
        uint32_t cell = cells_[at];
        if (cell & kLink) {
          continue;
        }
        if (left != kNoSymbol && cell != kNoSymbol) {
          visit(left_at, left, cell, run.count);
        }
        left = cell;
        left_at = at;
      }
    }
  }

 private:
  static constexpr uint32_t kLink = 1u << 31;  // set in a cell that holds a length

  // Returns how many cells a symbol spans, given its second or its last cell. A symbol of one cell
  // has no link, so any value that is not a link gives 1. No processor could predict a branch here.
  static uint32_t length(uint32_t cell) {
    return 1 + zero_unless(cell & kLink, (cell ^ kLink) - 1);
  }

  // A stretch of cells whose words have the same count. Words lie in order of count, so a few
  // thousand runs give the weight of millions of cells.
  struct Run {
    uint64_t count;
    Position end;
  };
  static constexpr int kStride = 8;  // first_run_ has an entry for every 2^kStride cells

  Array<uint32_t> cells_;
  Position end_ = 1;
  std::vector<Run> runs_;
  std::vector<uint32_t> first_run_;
};

}  // namespace subword
