// Releases the GIL and takes it back, in a way that is safe while Python exits.
//
// Before 3.14, an exiting Python ends any daemon thread that asks for the GIL, by unwinding its
// stack. That would abort the process at pybind11's guards, which ask in a destructor, and would
// free Python's objects without the GIL. So such a thread sleeps here until the process ends.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <thread>
#include <utility>

namespace subword {

// Calls a function of Python's C API that may ask for the GIL, as any that runs Python code does.
template <class Function, class... Arguments>
auto enter_python(Function function, Arguments... arguments) {
  try {
    return function(arguments...);
  } catch (...) {  // C throws nothing, so the thread is being ended
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

// Python's state of this thread while a kernel runs without the GIL, and otherwise null.
inline thread_local PyThreadState* set_aside = nullptr;

inline void release_gil() { set_aside = PyEval_SaveThread(); }
inline void take_gil() { enter_python(PyEval_RestoreThread, std::exchange(set_aside, nullptr)); }

// Lets other Python threads run for as long as it lives.
struct GilReleased {
  GilReleased() { release_gil(); }
  ~GilReleased() { take_gil(); }
};

// Holds the GIL for as long as it lives, on a thread that Python called a kernel on.
class GilHeld {
 public:
  GilHeld() {
    if (was_released_) {
      take_gil();
    }
  }

  ~GilHeld() {
    if (was_released_) {
      release_gil();
    }
  }

 private:
  bool was_released_ = set_aside != nullptr;
};

}  // namespace subword
