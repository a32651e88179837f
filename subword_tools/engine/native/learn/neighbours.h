// Counts the symbols that stand just before, or just after, a pair that is being merged. The
// learner updates the frequencies of the pairs beside it from those counts.
#pragma once

#include "../tables/symbols.h"

namespace subword {

enum Side { kBefore, kAfter };

// Returns the pair that a symbol forms with a neighbour on this side of it.
inline std::pair<Symbol, Symbol> pair_with(Symbol symbol, Side side, Symbol neighbour) {
  return side == kBefore ? std::pair(neighbour, symbol) : std::pair(symbol, neighbour);
}

// A table with a row for each distinct neighbour. The end of a word counts as one, kNoSymbol.
class Neighbours {
 public:
  using Row = uint32_t;  // row 0 stays empty
  struct Neighbour {
    Symbol symbol;
    uint32_t times;   // that it was added
    uint64_t weight;  // the frequency that moves from its old pair to its new one
  };

  size_t rows() const { return used_; }
  const Neighbour* begin() const { return rows_.data() + 1; }
  const Neighbour* end() const { return rows_.data() + used_; }
  const Neighbour& operator[](Row row) const { return rows_[row]; }

  // Returns a symbol's row, or 0 if it is no neighbour.
  Row row_of(Symbol symbol) const { return row_of_[symbol]; }

  // Empties the table, and makes room for any of so many symbols.
  void start(size_t symbols) {
    for (const Neighbour& neighbour : *this) {
      row_of_[neighbour.symbol] = 0;
    }
    used_ = 1;
    row_of_.resize(symbols);
  }

  // Adds to a neighbour's sums, and returns its row.
  HOT Row add(Symbol symbol, uint64_t weight) {
    Row row = row_of_[symbol];
    if (row == 0) {
      if (used_ == rows_.size()) {
        rows_.resize(2 * used_);
      }
      row = used_++;
      row_of_[symbol] = row;
      rows_[row] = {symbol, 0, 0};
    }
    ++rows_[row].times;
    rows_[row].weight += weight;
    return row;
  }

 private:
  std::vector<Row> row_of_;  // by symbol
  std::vector<Neighbour> rows_{Neighbour{}};
  size_t used_ = 1;  // of rows_
};

}  // namespace subword
