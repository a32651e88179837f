// The interface of each step of segmenting, which turns text into other text, and a way to chain
// such steps. python/rewriting.py defines these classes.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "../base/gaps.h"
#include "dropout.h"

namespace subword {

// Turns text into other text or, at the end of the stages, into packed ids. Any number of threads
// may call one at the same time.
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

}  // namespace subword
