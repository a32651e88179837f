// The steps of segmenting that call back into Python, to run a function or to get a random number.
#pragma once

#include "../merge/drawing_merger.h"
#include "../stages/rewriter.h"
#include "python_objects.h"

namespace subword {

// Lets a Python function stand among the engine's own rewriters.
class Function : public Rewriter {
 public:
  explicit Function(py::function function) : function_(std::move(function)) {}

  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    GilHeld held;
    out.append(Bytes(py::bytes(call_python(function_, to_python(text)))));
  }

 private:
  py::function function_;
};

// Cuts tokens into pieces with dropout, taking each draw from a Python object's random().
class DrawingMerger : public Rewriter {
 public:
  DrawingMerger(Bytes merges, bool end_stands_alone, py::object generator)
      : merges_(merges, end_stands_alone), generator_(std::move(generator)) {}

  void rewrite(Bytes text, const Draws& draws, Buffer& out) const override {
    GilHeld held;
    py::object random = generator_.attr("random");
    auto draw = [&] { return double(py::float_(call_python(random))); };
    merge_drawing(merges_, text, draws.probability, draw, out);
  }

 private:
  MergeTable merges_;
  py::object generator_;
};

}  // namespace subword
