// Writes a token as its pieces.
#pragma once

#include "marks.h"

namespace subword {

// The token is a part of `text`.
// for_each_start(word, visit) calls visit(start) for each of the word's final symbols.
template <class ForEachStart>
void write_pieces(Bytes marked, Bytes text, Buffer& out, ForEachStart for_each_start) {
  Token token(marked);
  size_t copied = 0;
  if (token.may_merge())
    for_each_start(token.text, [&](size_t start) {
      if (start == 0 || start == token.text.size()) return;  // the latter is a </w> on its own
      size_t end = token.glued_left + start;
      out.append_part(marked.substr(copied, end - copied), text);
      out.append(kCut), out.append(' ');
      copied = end;
    });
  out.append_part(marked.substr(copied), text);
}

}  // namespace subword
