// Applies the merges to each word of a text, which cuts it into pieces. python/merger.py is the
// same without the tuning.
#pragma once

#include "dropout_merger.h"

namespace subword {

class Merger : public Rewriter {
 public:
  Merger(Bytes merges, bool end_stands_alone)
      : merges_(merges, end_stands_alone), with_dropout_(merges_) {}

  void rewrite(Bytes text, const Draws& draws, Buffer& out) const override {
    if (draws.probability > 0) {
      with_dropout_.rewrite(text, draws, out);
      return;
    }
    Gaps gaps(text);
    merge_in_turns(text, [&](Bytes marked, auto for_each_symbol) {
      gaps.copy_up_to(marked, out);
      write_pieces(marked, text, out, [&](Bytes, auto visit) {
        for_each_symbol([&](size_t start, Symbol) { visit(start); });
      });
    });
    gaps.copy_rest(out);
  }

  const MergeTable& table() const { return merges_; }

  // Merges each token without dropout, and then calls done(token, for_each_symbol). If the token
  // may merge, for_each_symbol(visit) calls visit(start, symbol) for each of its final symbols.
  // Several tokens take turns, so that their waits for memory overlap.
  template <class Done>
  void merge_in_turns(Bytes text, Done done) const {
    Rounds rounds(merges_);
    DropoutGenerator never_hides(Draws{}, 0);
    Scan scans[kTogether];
    Bytes waiting[kTogether];
    size_t count = 0;

    auto finish = [&] {
      run_scans(waiting, scans, count);
      for (size_t i = 0; i < count; ++i) {
        done(waiting[i], [&](auto visit) {
          if (scans[i].gave_up()) {
            rounds.merge(Token(waiting[i]).text, never_hides, [](size_t) {});
            rounds.for_each_symbol(visit);
          } else {
            scans[i].for_each_symbol(visit);
          }
        });
      }
      count = 0;
    };
    for_each_word(text, [&](Bytes marked) {
      waiting[count++] = marked;
      if (count == kTogether) {
        finish();
      }
    });
    finish();
  }

 private:
  static constexpr size_t kTogether = 32;  // tokens that take turns to merge

  // Runs a scan for each token that may merge, one step of each in turn, until all have stopped.
  void run_scans(const Bytes* tokens, Scan* scans, size_t count) const {
    Scan* busy[kTogether];
    Scan** end = busy;
    for (size_t i = 0; i < count; ++i) {
      Token token(tokens[i]);
      if (token.may_merge() && scans[i].start(merges_, token.text)) {
        *end++ = &scans[i];
      }
    }
    while (end != busy) {
      // Each kind of work has a loop of its own, in which no scan waits for another.
      Scan** going_on = busy;
      for (Scan** scan = busy; scan != end; ++scan) {
        *going_on = *scan;
        going_on += (*scan)->choose();  // without a branch, since nothing predicts the last merge
      }
      end = going_on;
      std::for_each(busy, end, [&](Scan* scan) { scan->merge_chosen(merges_); });
      std::for_each(busy, end, [&](Scan* scan) { scan->settle(merges_); });
    }
  }

  MergeTable merges_;
  DropoutMerger with_dropout_;
};

}  // namespace subword
