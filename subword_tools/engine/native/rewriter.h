// What every stage of segmenting is to the engine: something that turns text into other text.
// python/rewriting.py defines these classes.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "dropout.h"
#include "text.h"

namespace subword {

// Any number of threads may call one at the same time.
class Rewriter {
 public:
  virtual ~Rewriter() = default;
  // Appends the result to `out`.
  virtual void rewrite(Bytes text, const Dropout& dropout, Buffer& out) const = 0;
};

class Sequence : public Rewriter {
 public:
  explicit Sequence(std::vector<std::shared_ptr<Rewriter>> steps) : steps_(std::move(steps)) {}

  void rewrite(Bytes text, const Dropout& dropout, Buffer& out) const override {
    if (steps_.empty()) return out.append(text);
    rewrite_from(0, text, dropout, out);
  }

 private:
  void rewrite_from(size_t step, Bytes text, const Dropout& dropout, Buffer& out) const {
    if (step + 1 == steps_.size()) return steps_[step]->rewrite(text, dropout, out);
    Buffer between(2 * text.size() + 64);
    steps_[step]->rewrite(text, dropout, between);
    rewrite_from(step + 1, between.bytes(), dropout, out);
  }

  std::vector<std::shared_ptr<Rewriter>> steps_;
};

// Copies what stands between the words of a text, for a caller that writes each word itself.
// Spaces between two words collapse to one; any other gap stays.
class Gaps {
 public:
  explicit Gaps(Bytes text) : text_(text), copied_(text.data()) {}

  // Returns the gap as it stood in the text.
  HOT Bytes copy_up_to(Bytes word, Buffer& out) {
    Bytes gap(copied_, word.data() - copied_);
    if (gap.size() == 1) out.append(gap[0]);
    else if (only_divides_words(gap)) out.append(' ');
    else out.append(gap);
    copied_ = word.data() + word.size();
    return gap;
  }

  void copy_rest(Buffer& out) const { out.append(text_.substr(copied_ - text_.data())); }

  bool only_divides_words(Bytes gap) const {
    return gap.data() != text_.data() && gap.find_first_not_of(' ') == Bytes::npos;
  }

 private:
  Bytes text_;
  const char* copied_;
};

}  // namespace subword
