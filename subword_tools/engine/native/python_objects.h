// Passes values between Python and the kernels, and decides when to release the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include "buffer.h"
#include "dropout.h"

namespace subword {

namespace py = pybind11;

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

// Takes over the new object that Python's C API returned, or throws the error that it set.
template <class Object>
Object taken(PyObject* result) {
  if (!result) {
    throw py::error_already_set();
  }
  return py::reinterpret_steal<Object>(result);
}

// Copies the text into a new bytes object.
inline py::bytes to_python(Bytes text) {
  // py::bytes' own constructor would report a lack of memory as a RuntimeError.
  auto bytes = taken<py::bytes>(PyBytes_FromStringAndSize(nullptr, text.size()));
  char* place = PyBytes_AS_STRING(bytes.ptr());
  on_text(text, [&](Bytes all) { return all.copy(place, all.size()); });
  return bytes;
}

// Returns a string's UTF-8, which lasts as long as the string.
inline Bytes utf8_of(py::handle text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (!bytes) {
    throw py::error_already_set();
  }
  return {bytes, size_t(size)};
}

// Returns the draws that a Python tuple stands for.
inline Draws draws_in(const py::tuple& draws) {
  return {draws[0].cast<double>(), draws[1].cast<uint64_t>(), draws[2].cast<uint64_t>()};
}

}  // namespace subword
