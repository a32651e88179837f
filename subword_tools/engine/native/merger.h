// Cuts each token of a text into pieces. python/merger.py is the same without the tuning.
#pragma once

#include "rewriter.h"
#include "rounds.h"
#include "scan.h"

namespace subword {

// for_each_start(word, visit) calls visit(start) for each of the word's final symbols.
template <class ForEachStart>
void write_pieces(Bytes marked, Buffer& out, ForEachStart for_each_start) {
  Token token(marked);
  size_t copied = 0;
  if (token.may_merge())
    for_each_start(token.text, [&](size_t start) {
      if (start == 0 || start == token.text.size()) return;  // the latter is a </w> on its own
      size_t end = token.glued_left + start;
      out.append(marked.substr(copied, end - copied));
      out.append(kCut), out.append(' ');
      copied = end;
    });
  out.append(marked.substr(copied));
}

class Merger : public Rewriter {
 public:
  Merger(Bytes merges, bool end_stands_alone) : merges_(merges, end_stands_alone) {}

  void rewrite(Bytes text, const Dropout& dropout, Buffer& out) const override {
    dropout.probability > 0 ? merge_with_dropout(text, dropout, out) : merge_in_turns(text, out);
  }

 private:
  static constexpr size_t kTogether = 32;  // tokens that take turns to merge

  void merge_in_turns(Bytes text, Buffer& out) const {
    Gaps gaps(text);
    Rounds rounds(merges_);
    Draws no_draws({}, 0);
    Scan scans[kTogether];
    Bytes waiting[kTogether];
    size_t count = 0;

    auto finish = [&] {
      run_scans(waiting, scans, count);
      for (size_t i = 0; i < count; ++i) {
        gaps.copy_up_to(waiting[i], out);
        write_pieces(waiting[i], out, [&](Bytes word, auto visit) {
          scans[i].gave_up() ? rounds.merge(word, no_draws, visit) : scans[i].for_each_start(visit);
        });
      }
      count = 0;
    };
    for_each_word(text, [&](Bytes marked) {
      waiting[count++] = marked;
      if (count == kTogether) finish();
    });
    finish();
    gaps.copy_rest(out);
  }

  void run_scans(const Bytes* tokens, Scan* scans, size_t count) const {
    Scan *busy[kTogether], **end = busy;
    for (size_t i = 0; i < count; ++i)
      if (Token token(tokens[i]); token.may_merge() && scans[i].start(merges_, token.text))
        *end++ = &scans[i];
    while (end != busy) {
      end = std::remove_if(busy, end, [&](Scan* scan) { return !scan->step(merges_); });
      std::for_each(busy, end, [](Scan* scan) { scan->settle(); });
    }
  }

  void merge_with_dropout(Bytes text, const Dropout& dropout, Buffer& out) const {
    Gaps gaps(text);
    Rounds rounds(merges_);
    uint64_t line = dropout.first_line;
    Draws draws(dropout, line);
    for_each_word(text, [&](Bytes marked) {
      Bytes gap = gaps.copy_up_to(marked, out);
      if (size_t passed = std::count(gap.begin(), gap.end(), '\n'))
        draws = Draws(dropout, line += passed);
      write_pieces(marked, out, [&](Bytes word, auto visit) { rounds.merge(word, draws, visit); });
    });
    gaps.copy_rest(out);
  }

  MergeTable merges_;
};

}  // namespace subword
