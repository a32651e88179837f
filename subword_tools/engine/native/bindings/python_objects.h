// Converts values between Python and C++, and decides when a call is long enough to release the
// GIL.
#pragma once

#include <pybind11/pybind11.h>

#include "../base/buffer.h"
#include "../stages/dropout.h"
#include "python_gil.h"

namespace subword {

namespace py = pybind11;

// The GIL is released only for a text of at least this size. For a line or two, handing the GIL
// over costs more than the work.
constexpr size_t kWorthReleasing = 4096;  // bytes

// Returns work(), and lets other Python threads run meanwhile.
template <class Work>
auto without_gil(Work work) {
  GilReleased released;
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

// Returns function(arguments...), where all of them are Python's objects.
template <class... Objects>
py::object call_python(py::handle function, const Objects&... arguments) {
  PyObject* given[] = {arguments.ptr()..., nullptr};
  return taken<py::object>(
      enter_python(PyObject_Vectorcall, function.ptr(), given, sizeof...(arguments), nullptr));
}

// Copies the text into a new bytes object.
inline py::bytes to_python(Bytes text) {
  // py::bytes' own constructor would report a lack of memory as a RuntimeError.
  auto bytes = taken<py::bytes>(PyBytes_FromStringAndSize(nullptr, text.size()));
  char* place = PyBytes_AS_STRING(bytes.ptr());
  on_text(text, [&](Bytes all) { return all.copy(place, all.size()); });
  return bytes;
}

// Holds the UTF-8 of a string, which must outlive it.
class Utf8 {
 public:
  // PyUnicode_AsUTF8() would keep a copy inside the caller's string, for as long as that lives.
  explicit Utf8(py::handle text) {
    PyObject* string = text.ptr();
    if (PyUnicode_IS_COMPACT_ASCII(string)) {
      bytes_ = {static_cast<char*>(PyUnicode_DATA(string)), size_t(PyUnicode_GET_LENGTH(string))};
    } else {
      copy_ = taken<py::object>(PyUnicode_AsUTF8String(string));
      bytes_ = {PyBytes_AS_STRING(copy_.ptr()), size_t(PyBytes_GET_SIZE(copy_.ptr()))};
    }
  }

  Bytes bytes() const { return bytes_; }

 private:
  py::object copy_;
  Bytes bytes_;
};

// Makes a Python function of two arguments. It skips pybind11's dispatcher, which takes a twentieth
// of the time that a line needs.
template <class Call>
py::object quick_function(Call call) {
  auto enter = +[](PyObject* capsule, PyObject* const* arguments, Py_ssize_t count) -> PyObject* {
    try {
      if (count != 2) {
        throw std::invalid_argument("expected two arguments");
      }
      auto* held = static_cast<const Call*>(PyCapsule_GetPointer(capsule, nullptr));
      return (*held)(arguments[0], arguments[1]).release().ptr();
    } catch (py::error_already_set& error) {
      error.restore();
    } catch (const std::bad_alloc&) {
      PyErr_NoMemory();
    } catch (const std::exception& error) {
      PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    return nullptr;
  };
  static PyMethodDef definition = {
      "quick_function", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(enter)),
      METH_FASTCALL, nullptr};
  py::capsule owner(new Call(std::move(call)), [](void* held) { delete static_cast<Call*>(held); });
  return taken<py::object>(PyCFunction_New(&definition, owner.ptr()));
}

// Returns the draws that a Python tuple stands for.
inline Draws draws_in(const py::tuple& draws) {
  return {draws[0].cast<double>(), draws[1].cast<uint64_t>(), draws[2].cast<uint64_t>()};
}

}  // namespace subword
