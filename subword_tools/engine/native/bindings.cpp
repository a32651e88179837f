// The native kernels as a Python module. The package engine/python documents each name.
//
// Arguments are bytes objects, which cannot change while the GIL is released.
#include <pybind11/pybind11.h>

#include "learner.h"
#include "segmenter.h"

namespace py = pybind11;

namespace {

py::bytes to_python(Bytes text) {
  // py::bytes' own constructor would report a lack of memory as a RuntimeError.
  PyObject* bytes = PyBytes_FromStringAndSize(text.data(), text.size());
  if (!bytes) throw py::error_already_set();
  return py::reinterpret_steal<py::bytes>(bytes);
}

template <class Work>
auto without_gil(Work work) {
  py::gil_scoped_release released;
  return work();
}

// For a line or two, handing the GIL over costs more than the work.
template <class Work>
auto on_text(const py::bytes& bytes, Work work) {
  Bytes text = bytes;
  return text.size() < 4096 ? work(text) : without_gil([&] { return work(text); });
}

void bind_text(py::module_& module) {
  module.def("count_lines", [](py::bytes text) { return on_text(text, count_lines); });
  module.def("is_utf8", [](py::bytes text) { return on_text(text, is_utf8); });
  module.def("remove_separator", [](py::bytes block, Bytes separator) {
    auto remove = [&](Bytes text) { return remove_separator(text, separator); };
    return to_python(on_text(block, remove).bytes());
  });
}

void bind_counting(py::module_& module) {
  using Released = py::call_guard<py::gil_scoped_release>;
  py::class_<WordCounts>(module, "WordCounts")
      .def(py::init<>())
      .def("__len__", &WordCounts::size)
      .def("add_text", &WordCounts::add_text, Released())
      .def("add_table", &WordCounts::add_table, Released())
      .def("add_lines", &WordCounts::add_lines, Released())
      .def("add_counts", &WordCounts::add_counts, Released())
      .def("columns",
           [](const WordCounts& self, size_t first) {
             auto [words, counts] = without_gil([&] { return self.columns(first); });
             return py::make_tuple(to_python(words.bytes()), to_python(counts.bytes()));
           },
           py::arg("first") = 0)
      .def("table", [](const WordCounts& self) {
        return to_python(without_gil([&] { return self.table(); }).bytes());
      });
}

void bind_learning(py::module_& module) {
  py::class_<Learner>(module, "Learner")
      .def(py::init([](const WordCounts& words, uint64_t least, uint64_t expected, bool in_pieces) {
        return without_gil([&] { return new Learner(words, least, expected, in_pieces); });
      }))
      .def("alphabet", [](const Learner& self) { return to_python(self.alphabet().bytes()); })
      .def("learn", [](Learner& self, size_t count) {
        py::list made;
        for (auto [frequency, left, right] : without_gil([&] { return self.learn(count); }))
          made.append(py::make_tuple(self.name(left), self.name(right), frequency));
        return made;
      });
}

void bind_segmenting(py::module_& module) {
  py::class_<Replacements>(module, "Replacements")
      .def(py::init<>())
      .def("add",
           [](Replacements& self, const py::dict& table) {
             for (auto [word, text] : table) self.add(word.cast<Bytes>(), text.cast<Bytes>());
           })
      .def("rewrite", [](const Replacements& self, py::bytes block) {
        return to_python(on_text(block, [&](Bytes text) { return self.rewrite(text); }).bytes());
      });
  py::class_<Model>(module, "Model").def(py::init<Bytes, bool>());
  py::class_<Worker>(module, "Worker")
      .def(py::init<const Model&, std::string, const Replacements&, const Replacements&>(),
           py::keep_alive<1, 2>(), py::keep_alive<1, 4>(), py::keep_alive<1, 5>())
      .def("segment", [](Worker& self, py::bytes block, uint64_t line, double p, uint64_t seed) {
        auto segment = [&](Bytes text) { return self.segment(text, line, p, seed); };
        return to_python(on_text(block, segment));
      });
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  bind_text(module);
  bind_counting(module);
  bind_learning(module);
  bind_segmenting(module);
}
