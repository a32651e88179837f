// Writes a word that has been merged as its pieces, with a marker byte and a space at each cut.
#pragma once

#include "../base/marks.h"

namespace subword {

// Writes the token `marked`, which lies inside `text`, with kCut and a space between its pieces.
// for_each_start(word, visit) calls visit(start) for each of the word's final symbols.
template <class ForEachStart>
void write_pieces(Bytes marked, Bytes text, Buffer& out, ForEachStart for_each_start) {
  Token token(marked);
  size_t text_offset = token.glued_left ? 1 : 0;  // of the token's text, in `marked`
  size_t copied = 0;
  if (token.may_merge()) {
    for_each_start(token.text, [&](size_t start) {
      // No cut goes before the first symbol, or before a </w> on its own.
      if (start == 0 || start == token.text.size()) {
        return;
      }
      size_t end = text_offset + start;
      out.append_part(marked.substr(copied, end - copied), text);
      out.append(kCut);
      out.append(' ');
      copied = end;
    });
  }
  out.append_part(marked.substr(copied), text);
}

}  // namespace subword
