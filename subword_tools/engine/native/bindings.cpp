// Offers the native kernels as a Python module. The package engine/python documents each name.
//
// Arguments are bytes objects, which cannot change while the GIL is released.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bare_tokens.h"
#include "cached.h"
#include "cells.h"
#include "drawing_merger.h"
#include "ids.h"
#include "learner.h"
#include "lines.h"
#include "merger.h"
#include "raw_restoring.h"
#include "raw_splitting.h"
#include "separators.h"
#include "utf8.h"

namespace py = pybind11;
using namespace subword;

namespace {

// The GIL is released only for a text of at least this size. For a line or two, handing the GIL
// over costs more than the work.
constexpr size_t kWorthReleasing = 4096;  // bytes

// Returns work(), and lets other Python threads run meanwhile.
template <class Work>
auto without_gil(Work work) {
  py::gil_scoped_release released;
  return work();
}

// Returns work(text), and releases the GIL meanwhile if the text is long enough.
template <class Work>
auto on_text(Bytes text, Work work) {
  return text.size() < kWorthReleasing ? work(text) : without_gil([&] { return work(text); });
}

// Copies the text into a new bytes object.
py::bytes to_python(Bytes text) {
  // py::bytes' own constructor would report a lack of memory as a RuntimeError.
  PyObject* bytes = PyBytes_FromStringAndSize(nullptr, text.size());
  if (!bytes) {
    throw py::error_already_set();
  }
  char* place = PyBytes_AS_STRING(bytes);
  on_text(text, [&](Bytes all) { return all.copy(place, all.size()); });
  return py::reinterpret_steal<py::bytes>(bytes);
}

// Lets a Python function stand among the engine's own rewriters.
class Function : public Rewriter {
 public:
  explicit Function(py::function function) : function_(std::move(function)) {}

  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    py::gil_scoped_acquire held;
    out.append(Bytes(py::bytes(function_(to_python(text)))));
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
    py::gil_scoped_acquire held;
    py::object random = generator_.attr("random");
    auto draw = [&] {
      PyObject* number = PyObject_CallNoArgs(random.ptr());
      if (!number) {
        throw py::error_already_set();
      }
      return double(py::float_(py::reinterpret_steal<py::object>(number)));
    };
    merge_drawing(merges_, text, draws.probability, draw, out);
  }

 private:
  MergeTable merges_;
  py::object generator_;
};

// Takes over the new object that Python's C API returned, or throws the error that it set.
template <class Object>
Object taken(PyObject* result) {
  if (!result) {
    throw py::error_already_set();
  }
  return py::reinterpret_steal<Object>(result);
}

// Returns the draws that a Python tuple stands for.
Draws draws_in(const py::tuple& draws) {
  auto [probability, seed, line] = draws.cast<std::tuple<double, uint64_t, uint64_t>>();
  return {probability, seed, line};
}

// Turns one line into a list of ids, in a single call. All lists share one int object for each id.
class IdLister {
 public:
  IdLister(std::shared_ptr<Rewriter> to_ids, size_t size) : to_ids_(std::move(to_ids)) {
    for (size_t id = 0; id < std::min(size, kMostShared); ++id) {
      numbers_.push_back(py::int_(id));
    }
  }

  py::list ids_of(Bytes line, const Draws& draws) const {
    Buffer decimal(2 * line.size() + 64);
    on_text(line, [&](Bytes text) { to_ids_->rewrite(text, draws, decimal); });
    std::vector<uint32_t> ids = list_ids(decimal.bytes());
    auto list = taken<py::list>(PyList_New(ids.size()));
    for (size_t i = 0; i < ids.size(); ++i) {
      py::int_ number = ids[i] < numbers_.size() ? numbers_[ids[i]] : py::int_(ids[i]);
      PyList_SET_ITEM(list.ptr(), i, number.release().ptr());
    }
    return list;
  }

 private:
  static constexpr size_t kMostShared = 1 << 18;

  std::shared_ptr<Rewriter> to_ids_;
  std::vector<py::int_> numbers_;
};

// Turns one line's ids into its text, in a single call.
class Decoder {
 public:
  Decoder(Bytes table, std::shared_ptr<Restorer> restorer, py::function report)
      : pieces_(table), restorer_(std::move(restorer)), report_(std::move(report)) {}

  py::str decode(py::handle given) const {
    // A tuple cannot change while its items are converted.
    auto ids = taken<py::tuple>(PySequence_Tuple(given.ptr()));
    Buffer pieces(16 * ids.size());
    for (py::handle id : ids) {
      int overflow = 0;
      long long number = PyLong_AsLongLongAndOverflow(id.ptr(), &overflow);
      if (number == -1 && PyErr_Occurred()) {
        throw py::error_already_set();
      }
      if (overflow || !pieces_.append_piece(number, pieces)) {
        PyErr_SetObject(PyExc_KeyError, taken<py::object>(PyNumber_Index(id.ptr())).ptr());
        throw py::error_already_set();
      }
    }
    if (pieces.size() > 0) {
      pieces.truncate(pieces.size() - 1);  // the space after the last piece
    }
    Buffer text(pieces.size() + 16);
    auto restore = [&](Bytes all) { return restorer_->restore(all, text); };
    if (Oddities oddities = on_text(pieces.bytes(), restore)) {
      report_(oddities);
    }
    return taken<py::str>(PyUnicode_DecodeUTF8(text.bytes().data(), text.size(), nullptr));
  }

 private:
  PiecesById pieces_;
  std::shared_ptr<Restorer> restorer_;
  py::function report_;
};

// These let over_text() convert any kernel's result.
py::bytes to_python(const Buffer& text) { return to_python(text.bytes()); }
size_t to_python(size_t number) { return number; }
bool to_python(bool answer) { return answer; }

// Wraps a kernel whose first argument is a text, so that Python can call it.
template <class Result, class... More>
auto over_text(Result (*function)(Bytes, More...)) {
  return [function](py::bytes block, More... more) {
    return to_python(on_text(block, [&](Bytes text) { return function(text, more...); }));
  };
}

void bind_text(py::module_& module) {
  module.def("count_lines", over_text(count_lines));
  module.def("is_utf8", over_text(is_utf8));
  module.def("count_separators", over_text(count_separators));
  module.def("end_of_line", over_text(end_of_line));
  module.def("words_per_line", over_text(words_per_line));
  module.def("hash_lines", over_text(hash_lines));
  module.def("keep_lines", over_text(keep_lines));
  module.def("take_cells", over_text(take_cells));
  module.def("put_cells", over_text(put_cells));
}

void bind_counting(py::module_& module) {
  using Released = py::call_guard<py::gil_scoped_release>;
  py::class_<WordCounts>(module, "WordCounts")
      .def(py::init<>())
      .def("__len__", &WordCounts::size)
      .def("add_text", &WordCounts::add_text, Released())
      .def("add_table", &WordCounts::add_table, Released())
      .def("add_lines", &WordCounts::add_lines, Released())
      .def("take_known", &WordCounts::take_known, Released())
      .def("add_counts", &WordCounts::add_counts, Released())
      .def(
          "words_and_counts",
          [](const WordCounts& self, size_t first, size_t end) {
            auto [words, counts] = without_gil([&] { return self.words_and_counts(first, end); });
            return py::make_tuple(to_python(words.bytes()), to_python(counts.bytes()));
          },
          py::arg("first") = 0, py::arg("end") = SIZE_MAX)
      .def("table", [](const WordCounts& self) {
        return to_python(without_gil([&] { return self.table(); }).bytes());
      });
}

void bind_learning(py::module_& module) {
  py::class_<Learner>(module, "Learner")
      .def(py::init([](const WordCounts& words, uint64_t least, uint64_t expected, bool in_pieces,
                       Bytes left_out) {
        return without_gil(
            [&] { return new Learner(words, least, expected, in_pieces, left_out); });
      }))
      .def("alphabet", [](const Learner& self) { return to_python(self.alphabet().bytes()); })
      .def("learn", [](Learner& self, size_t count) {
        py::list made;
        for (auto [frequency, left, right] : without_gil([&] { return self.learn(count); })) {
          made.append(py::make_tuple(self.name(left), self.name(right), frequency));
        }
        return made;
      });
}

template <class Kind>
using RewriterClass = py::class_<Kind, Rewriter, std::shared_ptr<Kind>>;

// Runs the rewriter on a block, and returns the result as a bytes object.
py::bytes rewrite(const Rewriter& rewriter, Bytes block, const Draws& draws) {
  Buffer out(2 * block.size() + 64);
  on_text(block, [&](Bytes text) { rewriter.rewrite(text, draws, out); });
  return to_python(out.bytes());
}

void bind_rewriting(py::module_& module) {
  py::class_<Rewriter, std::shared_ptr<Rewriter>>(module, "Rewriter")
      .def("rewrite", [](const Rewriter& self, py::bytes text) { return rewrite(self, text, {}); })
      .def("rewrite", [](const Rewriter& self, py::bytes text, const py::tuple& draws) {
        return rewrite(self, text, draws_in(draws));
      });
  RewriterClass<Sequence>(module, "Sequence").def(py::init([](const py::iterable& given) {
    std::vector<std::shared_ptr<Rewriter>> steps;
    for (py::handle step : given) {
      steps.push_back(step.cast<std::shared_ptr<Rewriter>>());
    }
    return new Sequence(std::move(steps));
  }));
  RewriterClass<Function>(module, "Function").def(py::init<py::function>());
  RewriterClass<Cached>(module, "Cached")
      .def(py::init<std::shared_ptr<Rewriter>, size_t, bool>(), py::arg("inner"),
           py::arg("most_words"), py::arg("inner_takes_text") = false);
  RewriterClass<BareTokens>(module, "BareTokens").def(py::init<>());
  RewriterClass<Merger>(module, "Merger").def(py::init<Bytes, bool>());
  RewriterClass<DrawingMerger>(module, "DrawingMerger").def(py::init<Bytes, bool, py::object>());
  RewriterClass<SeparatorWriter>(module, "SeparatorWriter").def(py::init<std::string>());
}

void bind_raw_text(py::module_& module) {
  RewriterClass<GapMarker>(module, "GapMarker").def(py::init<>());
  RewriterClass<RawSplitter>(module, "RawSplitter").def(py::init<std::string, Bytes, bool>());
}

template <class Kind>
using RestorerClass = py::class_<Kind, Restorer, std::shared_ptr<Kind>>;

void bind_restoring(py::module_& module) {
  py::class_<Restorer, std::shared_ptr<Restorer>>(module, "Restorer")
      .def("restore", [](const Restorer& self, py::bytes block) {
        Buffer out(Bytes(block).size());
        Oddities oddities = on_text(block, [&](Bytes text) { return self.restore(text, out); });
        return py::make_tuple(to_python(out.bytes()), oddities);
      });
  RestorerClass<PlainRestorer>(module, "PlainRestorer").def(py::init<std::string, bool>());
  RestorerClass<RawRestorer>(module, "RawRestorer")
      .def(py::init<std::string, bool, std::string, Bytes>());
  py::class_<Decoder>(module, "Decoder")
      .def(py::init<Bytes, std::shared_ptr<Restorer>, py::function>())
      .def("decode", &Decoder::decode);
}

// Wraps a method that returns a Buffer, so that Python gets a bytes object.
template <class... Arguments>
auto giving_bytes(Buffer (IdLines::*method)(Arguments...) const) {
  return [method](const IdLines& self, Arguments... arguments) {
    auto call = [&] { return (self.*method)(arguments...); };
    Buffer result = self.total() < kWorthReleasing ? call() : without_gil(call);
    return to_python(result);
  };
}

void bind_ids(py::module_& module) {
  RewriterClass<Lookup>(module, "Lookup").def(py::init<Bytes, std::string>());
  module.def("list_ids", list_ids);
  py::class_<IdLister>(module, "IdLister")
      .def(py::init<std::shared_ptr<Rewriter>, size_t>())
      .def("ids_of", [](const IdLister& self, py::bytes line) { return self.ids_of(line, {}); })
      .def("ids_of", [](const IdLister& self, py::bytes line, const py::tuple& draws) {
        return self.ids_of(line, draws_in(draws));
      });
  py::class_<IdLines>(module, "IdLines")
      .def(py::init([](py::bytes block, IdLines::Ids before, IdLines::Ids after, size_t most) {
        return on_text(block, [&](Bytes text) { return new IdLines(text, before, after, most); });
      }))
      .def("__len__", &IdLines::size)
      .def("total", &IdLines::total)
      .def("count", &IdLines::count, py::call_guard<py::gil_scoped_release>())
      .def("ids", giving_bytes(&IdLines::ids))
      .def("lengths", giving_bytes(&IdLines::lengths))
      .def("offsets", giving_bytes(&IdLines::offsets))
      .def("text", giving_bytes(&IdLines::text));
}

}  // namespace

PYBIND11_MODULE(_native, module, py::mod_gil_not_used()) {
  bind_text(module);
  bind_counting(module);
  bind_learning(module);
  bind_rewriting(module);
  bind_raw_text(module);
  bind_restoring(module);
  bind_ids(module);
}
