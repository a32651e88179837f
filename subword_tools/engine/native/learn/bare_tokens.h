// Prepares text for the learner: drops protected strings, and the marker bytes between the parts of
// a word. python/rewriting.py defines it.
#pragma once

#include "../base/marks.h"
#include "../stages/rewriter.h"

namespace subword {

class BareTokens : public Rewriter {
 public:
  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    Gaps gaps(text);
    bool follows_token = false;  // in this run of words, which only spaces divide
    for_each_word(text, [&](Bytes marked) {
      Bytes gap = gaps.copy_up_to(marked, out);
      if (gaps.only_divides_words(gap)) {
        out.truncate(out.size() - 1);  // the space is written below, if a token follows it
      } else {
        follows_token = false;
      }
      Token token(marked);
      if (token.may_merge()) {
        if (follows_token) {
          out.append(' ');
        }
        follows_token = true;
        out.append(token.text);
      }
    });
    gaps.copy_rest(out);
  }
};

}  // namespace subword
