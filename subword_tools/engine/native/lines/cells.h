// Takes cells out of tab-separated lines, and puts them back. python/cells.py defines these.
#pragma once

#include <vector>

#include "../base/text.h"

namespace subword {

using Columns = std::vector<size_t>;

// Calls visit(cell, ends_row, chosen) for each cell, where `chosen` counts the row's cells that
// are in `columns`, up to this one. It is 0 if this cell is not one of them.
template <class Visit>
void for_each_cell(Bytes text, const Columns& columns, Visit visit) {
  size_t start = 0;
  size_t column = 0;
  size_t chosen = 0;
  bool ends_in_lf = !text.empty() && text.back() == '\n';
  size_t last_end = ends_in_lf ? text.size() - 1 : text.size();
  for_each_64(text, [&](const char* bytes, size_t at) {
    for (Bits ends = find_bytes<'\t', '\n'>(bytes); ends; ends = without_lowest(ends)) {
      size_t end = at + lowest(ends);
      if (end > last_end || text.empty()) {
        return;
      }
      bool ends_row = bytes[end - at] == '\n';
      bool is_chosen = chosen < columns.size() && columns[chosen] == column;
      if (is_chosen) {
        ++chosen;
      }
      visit(text.substr(start, end - start), ends_row, is_chosen ? chosen : 0);
      start = end + 1;
      ++column;
      if (ends_row) {
        column = 0;
        chosen = 0;
      }
    }
  });
}

// Returns each cell in `columns` as a line. It stops at the first row that has not `width` cells.
// An empty line has an empty first cell, so it passes if only that is asked for.
inline Buffer take_cells(Bytes text, const Columns& columns, size_t width) {
  Buffer out(text.size() + 1);
  size_t whole_rows = 0;  // the size of the output after the last complete row
  size_t cells = 0;       // of the current row
  bool stopped = false;
  for_each_cell(text, columns, [&](Bytes cell, bool ends_row, size_t chosen) {
    ++cells;
    if (chosen) {
      out.append(cell);
      out.append('\n');
    }
    if (ends_row) {
      bool is_empty = cells == 1 && (cell.empty() || cell == "\r");
      if (cells != width && !(is_empty && columns == Columns{0})) {
        stopped = true;
      }
      if (!stopped) {
        whole_rows = out.size();
      }
      cells = 0;
    }
  });
  out.truncate(whole_rows);
  return out;
}

// Returns the text with the lines of `cells` in place of the cells in `columns`.
inline Buffer put_cells(Bytes text, const Columns& columns, Bytes cells) {
  Buffer out(text.size() + cells.size());
  const char* copied = text.data();
  for_each_cell(text, columns, [&](Bytes cell, bool, size_t chosen) {
    if (!chosen) {
      return;
    }
    out.append(Bytes(copied, cell.data() - copied));
    out.append(take_until(cells, '\n'));
    copied = cell.data() + cell.size();
  });
  out.append(text.substr(copied - text.data()));
  return out;
}

}  // namespace subword
