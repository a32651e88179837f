// Encodes or decodes one line in a single call, from a `str` to a list of ids and back.
// python/ids/line_calls.py defines these.
#pragma once

#include "../ids/decoding.h"
#include "../ids/packed_ids.h"
#include "../spelling/restoring.h"
#include "python_objects.h"

namespace subword {

// Turns one line into a list of ids.
class IdLister {
 public:
  IdLister(std::shared_ptr<Rewriter> to_ids, PackedIds form, py::function check, size_t longest)
      : to_ids_(std::move(to_ids)), form_(form), check_(std::move(check)), longest_(longest) {
    for (size_t id = 0; id < kShared; ++id) {
      numbers_.push_back(py::int_(id));
    }
  }

  py::list ids_of(py::handle line, const Draws& draws) const {
    if (py::isinstance<py::str>(line)) {
      Utf8 utf8(line);
      Bytes text = utf8.bytes();
      if (text.size() <= longest_ && text.find('\n') == Bytes::npos) {
        return list_ids(text, draws);
      }
    }
    py::str checked = call_python(check_, line);
    return list_ids(Utf8(checked).bytes(), draws);
  }

 private:
  // All lists share one int object for each of the first ids, which are mostly the frequent ones.
  // For a rare id, making a new object is quicker than fetching an old one from memory.
  static constexpr size_t kShared = 2048;

  py::list list_ids(Bytes line, const Draws& draws) const {
    Buffer ids;
    on_text(line, [&](Bytes text) { to_ids_->rewrite(text, draws, ids); });
    auto list = taken<py::list>(PyList_New(form_.count(ids.bytes())));
    size_t listed = 0;
    form_.for_each(ids.bytes(), [&](uint32_t id) {
      py::int_ number = id < kShared ? numbers_[id] : py::int_(id);
      PyList_SET_ITEM(list.ptr(), listed, number.release().ptr());
      ++listed;
    });
    return list;
  }

  std::shared_ptr<Rewriter> to_ids_;
  PackedIds form_;
  py::function check_;
  size_t longest_;
  std::vector<py::int_> numbers_;
};

// Gives each piece of one line its id, its text and its place in the line.
class PiecePlacer {
 public:
  PiecePlacer(py::list shapes, py::function start_of_word)
      : shapes_(std::move(shapes)), start_of_word_(std::move(start_of_word)) {
    for (const py::str& key : {id_, text_, word_, start_, end_}) {
      blank_[key] = py::none();
    }
  }

  py::list place(const py::str& line, const py::bytes& shape_numbers) const {
    py::list pieces;
    size_t words = 0;
    size_t end = 0;
    bool word_goes_on = false;
    for (const Shape& shape : fetch(shape_numbers)) {
      if (words == 0) {
        end = call_python(start_of_word_, line, py::none()).cast<size_t>();
        ++words;
      } else if (!word_goes_on && !shape.joins_left) {
        end = call_python(start_of_word_, line, py::int_(end)).cast<size_t>();
        ++words;
      }
      size_t start = end - shape.looks_back;
      end += shape.length;
      word_goes_on = shape.joins_right;

      auto piece = taken<py::dict>(PyDict_Copy(blank_.ptr()));  // quicker than adding the keys
      piece[id_] = shape.id;
      piece[text_] = shape.text;
      piece[word_] = words - 1;
      piece[start_] = start;
      piece[end_] = end;
      pieces.append(piece);
    }
    return pieces;
  }

 private:
  // The fields of Python's Shape.
  struct Shape {
    py::object id, text;
    bool joins_left, joins_right;
    size_t length, looks_back;
  };

  // Returns the shapes with these numbers. A short loop comes first, so that its waits overlap.
  std::vector<Shape> fetch(Bytes numbers) const {
    PackedIds form(4);
    form.for_each(numbers, [&](uint32_t number) { __builtin_prefetch(shapes_[number].ptr()); });
    std::vector<Shape> shapes;
    shapes.reserve(form.count(numbers));
    form.for_each(numbers, [&](uint32_t number) {
      py::tuple fields = shapes_[number];
      shapes.push_back({fields[0], fields[1], fields[2].cast<bool>(), fields[3].cast<bool>(),
                        fields[4].cast<size_t>(), fields[5].cast<size_t>()});
    });
    return shapes;
  }

  // Returns the string object that Python's own code uses, so that it finds the key soonest.
  static py::str key(const char* name) { return taken<py::str>(PyUnicode_InternFromString(name)); }

  py::list shapes_;
  py::function start_of_word_;
  py::str id_ = key("id");
  py::str text_ = key("text");
  py::str word_ = key("word");
  py::str start_ = key("start");
  py::str end_ = key("end");
  py::dict blank_;
};

// Turns one line's ids into its text.
class Decoder {
 public:
  Decoder(Bytes table, std::shared_ptr<Restorer> restorer, py::function report)
      : pieces_(table), restorer_(std::move(restorer)), report_(std::move(report)) {
    pieces_.fix_texts(*restorer_);
  }

  py::str decode(py::handle given) const {
    // A tuple cannot change while its items are converted.
    auto ids = taken<py::tuple>(enter_python(PySequence_Tuple, given.ptr()));
    if (Buffer text; append_fixed_texts(ids, text)) {
      Bytes line = text.bytes();
      return to_string(line.substr(!line.empty() && line[0] == ' '));
    }
    Buffer pieces(16 * ids.size());
    for (py::handle id : ids) {
      int overflow = 0;
      long long number = enter_python(PyLong_AsLongLongAndOverflow, id.ptr(), &overflow);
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
      call_python(report_, py::cast(oddities));
    }
    return to_string(text.bytes());
  }

 private:
  static py::str to_string(Bytes text) {
    return taken<py::str>(PyUnicode_DecodeUTF8(text.data(), text.size(), nullptr));
  }

  // The quick way, with one copy for each id. It returns false at an id that has no fixed text.
  bool append_fixed_texts(const py::tuple& ids, Buffer& out) const {
    for (py::handle id : ids) {
      int overflow = 0;
      if (!PyLong_CheckExact(id.ptr()) ||
          !pieces_.append_text(PyLong_AsLongAndOverflow(id.ptr(), &overflow), out)) {
        return false;
      }
    }
    return true;
  }

  PiecesById pieces_;
  std::shared_ptr<Restorer> restorer_;
  py::function report_;
};

}  // namespace subword
