// Offers the C++ functions and classes as a Python module. The package engine/python documents each
// name.
//
// Arguments are bytes objects, which cannot change while the GIL is released.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "../base/utf8.h"
#include "../ids/portable_ids.h"
#include "../learn/bare_tokens.h"
#include "../learn/learner.h"
#include "../lines/cells.h"
#include "../lines/lines.h"
#include "../merge/merger.h"
#include "../spelling/portable.h"
#include "../spelling/raw_restoring.h"
#include "../spelling/raw_splitting.h"
#include "../spelling/separators.h"
#include "../stages/cached.h"
#include "line_calls.h"
#include "python_rewriters.h"

using namespace subword;

namespace {

// These let over_text() convert any kernel's result.
using subword::to_python;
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
  module.def("unusual_lines", over_text(unusual_lines));
  module.def("hash_lines", over_text(hash_lines));
  module.def("keep_lines", over_text(keep_lines));
  module.def("take_cells", over_text(take_cells));
  module.def("put_cells", over_text(put_cells));
}

void bind_counting(py::module_& module) {
  using Released = py::call_guard<GilReleased>;
  py::class_<WordCounts::Tally>(module, "Tally");
  py::class_<WordCounts>(module, "WordCounts")
      .def(py::init<>())
      .def("__len__", &WordCounts::size)
      .def("tally_text", &WordCounts::tally_text, Released())
      .def("tally_lines", &WordCounts::tally_lines, Released())
      .def("tally_table", &WordCounts::tally_table, Released())
      .def("add_tally", &WordCounts::add_tally, Released())
      .def("add_counts", &WordCounts::add_counts, Released())
      .def("finish", &WordCounts::finish, Released())
      .def(
          "words_and_counts",
          [](const WordCounts& self, size_t first, size_t end) {
            auto [words, counts] = without_gil([&] { return self.words_and_counts(first, end); });
            return py::make_tuple(to_python(words.bytes()), to_python(counts.bytes()));
          },
          py::arg("first") = 0, py::arg("end") = SIZE_MAX)
      .def("characters",
           [](const WordCounts& self) {
             auto [characters, counts] = without_gil([&] { return self.characters(); });
             return py::make_tuple(to_python(characters.bytes()), to_python(counts.bytes()));
           })
      .def("table", [](const WordCounts& self) {
        return to_python(without_gil([&] { return self.table(); }).bytes());
      });
}

void bind_learning(py::module_& module) {
  py::class_<Learner>(module, "Learner")
      .def(py::init([](const WordCounts& words, uint64_t least, uint64_t expected, bool in_pieces,
                       Bytes left_out, size_t threads, bool marks_ends, size_t longest) {
        Start start{in_pieces, left_out, marks_ends};
        return without_gil(
            [&] { return new Learner(words, least, expected, start, longest, threads); });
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
  RewriterClass<Cached<AsText>>(module, "Cached")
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
  RewriterClass<WordStarter>(module, "WordStarter").def(py::init<>());
  module.def("first_merge_out_of_order", first_merge_out_of_order);
  RewriterClass<WordCutter>(module, "WordCutter").def(py::init<std::string>());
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
  RestorerClass<PortableRestorer>(module, "PortableRestorer").def(py::init<>());
  RestorerClass<RawRestorer>(module, "RawRestorer")
      .def(py::init<std::string, bool, std::string, Bytes>());
  RewriterClass<Lookup>(module, "Lookup").def(py::init<Bytes, std::string>());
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
  RewriterClass<IdLookup>(module, "IdLookup")
      .def(py::init([](Bytes pieces, Bytes ids, uint32_t otherwise, size_t width) {
        return new IdLookup(pieces, ids, otherwise, PackedIds(width));
      }));
  RewriterClass<PortableIds>(module, "PortableIds")
      .def(py::init<std::shared_ptr<Merger>, std::shared_ptr<IdLookup>>());
  RewriterClass<Cached<PackedIds>>(module, "CachedIds")
      .def(
          py::init([](std::shared_ptr<Rewriter> inner, size_t most, bool takes_text, size_t width) {
            return new Cached(inner, most, takes_text, PackedIds(width));
          }),
          py::arg("inner"), py::arg("most_words"), py::arg("inner_takes_text") = false,
          py::kw_only(), py::arg("width"));
  module.def("line_with_id", [](py::bytes block, size_t width, uint32_t id) {
    return on_text(block, [&](Bytes ids) { return line_with_id(ids, PackedIds(width), id); });
  });
  py::class_<IdLines>(module, "IdLines")
      .def(py::init(
          [](py::bytes block, size_t width, IdLines::Ids before, IdLines::Ids after, size_t most) {
            return on_text(block, [&](Bytes ids) {
              return new IdLines(ids, PackedIds(width), before, after, most);
            });
          }))
      .def("__len__", &IdLines::size)
      .def("total", &IdLines::total)
      .def("count", &IdLines::count, py::call_guard<GilReleased>())
      .def("ids", giving_bytes(&IdLines::ids))
      .def("lengths", giving_bytes(&IdLines::lengths))
      .def("offsets", giving_bytes(&IdLines::offsets))
      .def("text", giving_bytes(&IdLines::text));
}

void bind_line_calls(py::module_& module) {
  module.def("id_lister", [](std::shared_ptr<Rewriter> to_ids, size_t width, py::function check,
                             size_t longest) {
    IdLister lister(to_ids, PackedIds(width), check, longest);
    return quick_function([lister](py::handle line, py::handle draws) {
      return lister.ids_of(line, draws.is_none() ? Draws{} : draws_in(draws.cast<py::tuple>()));
    });
  });
  py::class_<PiecePlacer>(module, "PiecePlacer")
      .def(py::init<py::list, py::function>())
      .def("place", &PiecePlacer::place);
  py::class_<Decoder>(module, "Decoder")
      .def(py::init<Bytes, std::shared_ptr<Restorer>, py::function>())
      .def("decode", &Decoder::decode);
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
  bind_line_calls(module);
}
