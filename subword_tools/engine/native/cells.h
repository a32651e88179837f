// The cells of tab-separated lines. python/cells.py defines these.
#pragma once

#include <vector>

#include "text.h"

namespace subword {

using Columns = std::vector<size_t>;

// Calls visit(cell, ends_row, chosen) for each cell, where `chosen` counts the row's cells that
// are in `columns`, up to this one. It is 0 if this cell is not one of them.
template <class Visit>
void for_each_cell(Bytes text, const Columns& columns, Visit visit) {
  size_t start = 0, column = 0, chosen = 0;
  size_t last_end = text.size() - (!text.empty() && text.back() == '\n');
  for_each_64(text, [&](const char* bytes, size_t at) {
    for (Bits ends = find_bytes<'\t', '\n'>(bytes); ends; ends = without_lowest(ends)) {
      size_t end = at + lowest(ends);
      if (end > last_end || text.empty()) return;
      bool ends_row = bytes[end - at] == '\n';
      bool is_chosen = chosen < columns.size() && columns[chosen] == column;
      visit(text.substr(start, end - start), ends_row, is_chosen ? ++chosen : 0);
      start = end + 1, ++column;
      if (ends_row) column = chosen = 0;
    }
  });
}

inline Buffer take_cells(Bytes text, const Columns& columns) {
  Buffer out(text.size() + 1);
  size_t whole_rows = 0, taken = 0;
  bool stopped = false;
  for_each_cell(text, columns, [&](Bytes cell, bool ends_row, size_t chosen) {
    if (chosen) out.append(cell), out.append('\n'), taken = chosen;
    if (ends_row && !(stopped |= std::exchange(taken, 0) < columns.size())) whole_rows = out.size();
  });
  out.truncate(whole_rows);
  return out;
}

inline Buffer put_cells(Bytes text, const Columns& columns, Bytes cells) {
  Buffer out(text.size() + cells.size());
  const char* copied = text.data();
  for_each_cell(text, columns, [&](Bytes cell, bool, size_t chosen) {
    if (!chosen) return;
    out.append(Bytes(copied, cell.data() - copied));
    out.append(take_until(cells, '\n'));
    copied = cell.data() + cell.size();
  });
  out.append(text.substr(copied - text.data()));
  return out;
}

}  // namespace subword
