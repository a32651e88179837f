// Leaves only the tokens that may merge, without their marks. python/rewriting.py defines it.
#pragma once

#include "marks.h"
#include "rewriter.h"

namespace subword {

class BareTokens : public Rewriter {
 public:
  void rewrite(Bytes text, const Dropout&, Buffer& out) const override {
    Gaps gaps(text);
    bool follows_token = false;  // in this run of words, which only spaces divide
    for_each_word(text, [&](Bytes marked) {
      if (gaps.only_divides_words(gaps.copy_up_to(marked, out))) out.truncate(out.size() - 1);
      else follows_token = false;
      if (Token token(marked); token.may_merge()) {
        if (std::exchange(follows_token, true)) out.append(' ');
        out.append(token.text);
      }
    });
    gaps.copy_rest(out);
  }
};

}  // namespace subword
