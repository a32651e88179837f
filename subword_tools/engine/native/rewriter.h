// To the engine, each stage of segmenting is a rewriter: it turns text into other text.
// python/rewriting.py defines these classes.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "dropout.h"
#include "text.h"

namespace subword {

// Turns text into other text. Any number of threads may call one at the same time.
class Rewriter {
 public:
  virtual ~Rewriter() = default;
  // Appends the result to `out`.
  virtual void rewrite(Bytes text, const Draws& draws, Buffer& out) const = 0;
};

// Runs rewriters one after another.
class Sequence : public Rewriter {
 public:
  explicit Sequence(std::vector<std::shared_ptr<Rewriter>> steps) : steps_(std::move(steps)) {}

  void rewrite(Bytes text, const Draws& draws, Buffer& out) const override {
    if (steps_.empty()) {
      out.append(text);
    } else {
      rewrite_from(0, text, draws, out);
    }
  }

 private:
  // Runs this step and all later ones. Only the last writes to `out`.
  void rewrite_from(size_t step, Bytes text, const Draws& draws, Buffer& out) const {
    if (step + 1 == steps_.size()) {
      steps_[step]->rewrite(text, draws, out);
      return;
    }
    Buffer between(2 * text.size() + 64);
    steps_[step]->rewrite(text, draws, between);
    rewrite_from(step + 1, between.bytes(), draws, out);
  }

  std::vector<std::shared_ptr<Rewriter>> steps_;
};

// Copies what stands between the words of a text, for a caller that writes each word itself.
// Spaces between two words collapse to one; any other gap stays.
class Gaps {
 public:
  explicit Gaps(Bytes text) : text_(text), copied_(text.data()) {}

  // Copies the gap before the next word, and returns that gap as it stood in the text.
  HOT Bytes copy_up_to(Bytes word, Buffer& out) {
    Bytes gap(copied_, word.data() - copied_);
    if (gap.size() == 1) {
      out.append(gap[0]);
    } else if (only_divides_words(gap)) {
      out.append(' ');
    } else {
      out.append(gap);
    }
    copied_ = word.data() + word.size();
    return gap;
  }

  // Copies what follows the last word.
  void copy_rest(Buffer& out) const { out.append(text_.substr(copied_ - text_.data())); }

  // Returns whether the gap is nothing but spaces between two words.
  bool only_divides_words(Bytes gap) const {
    return gap.data() != text_.data() && gap.find_first_not_of(' ') == Bytes::npos;
  }

 private:
  Bytes text_;
  const char* copied_;
};

// The form of a rewriter's output when that is text. PackedIds is the other form.
struct AsText {
  static Gaps gaps_of(Bytes text) { return Gaps(text); }

  template <class Visit>
  static void for_each_line(Bytes output, Visit visit) {
    for_each_ended_line(output, visit);
  }
};

}  // namespace subword
