// Gives each piece its id, and lays lines of ids out as arrays. python/ids/id_lookup.py defines
// these.
#pragma once

#include "../stages/rewriter.h"
#include "../tables/word_table.h"
#include "packed_ids.h"

namespace subword {

// Writes the id of each piece, or `otherwise` for a piece that has none.
class IdLookup : public Rewriter {
 public:
  // `pieces` has a piece on each line, and `ids` has four bytes for each.
  IdLookup(Bytes pieces, Bytes ids, uint32_t otherwise, PackedIds form)
      : otherwise_(otherwise), form_(form) {
    size_t count = 0;
    for_each_word(pieces, [&](Bytes) { ++count; });
    if (ids.size() != count * sizeof(uint32_t)) {
      throw std::invalid_argument("each piece needs an id");
    }
    ids_.reserve(count);
    const char* next_id = ids.data();
    look_up_words(pieces, ids_, [&](Bytes, const Key& key, auto* entry) {
      if (!entry) {
        entry = &ids_.insert(key, 0);
      }
      entry->value = load<uint32_t>(next_id);
      next_id += sizeof(uint32_t);
    });
  }

  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    Gaps gaps(text, form_);
    look_up_words(text, ids_, [&](Bytes piece, const Key&, const auto* entry) {
      gaps.copy_up_to(piece, out);
      form_.append(entry ? entry->value : otherwise_, out);
    });
    gaps.copy_rest(out);
  }

  PackedIds form() const { return form_; }

  // Returns the piece's id, or null if it has none.
  const uint32_t* find(Bytes piece) const {
    const auto* entry = ids_.find(Key(piece));
    return entry ? &entry->value : nullptr;
  }

 private:
  WordTable<uint32_t> ids_;
  uint32_t otherwise_;
  PackedIds form_;
};

// Returns the index of the first line that holds the id, or -1 if none does.
inline ptrdiff_t line_with_id(Bytes ids, PackedIds form, uint32_t wanted) {
  ptrdiff_t found = -1;
  ptrdiff_t index = 0;
  form.for_each_line(ids, [&](Bytes line) {
    form.for_each(line, [&](uint32_t id) {
      if (id == wanted && found < 0) {
        found = index;
      }
    });
    ++index;
  });
  return found;
}

// Holds the ids of some lines. Each line is cut to `most` ids, and put between `before` and
// `after`.
class IdLines {
 public:
  using Ids = std::vector<uint32_t>;

  IdLines(Bytes packed, PackedIds form, const Ids& before, const Ids& after, size_t most)
      : form_(form), ids_(packed.size()) {
    form.for_each_line(packed, [&](Bytes line) {
      size_t start = ids_.size();
      append(before);
      ids_.append_part(form.first(most, line), packed);
      append(after);
      lengths_.push_back(form.count(ids_.bytes().substr(start)));
    });
  }

  size_t size() const { return lengths_.size(); }
  size_t total() const { return form_.count(ids_.bytes()); }

  size_t count(uint32_t wanted) const {
    size_t found = 0;
    form_.for_each(ids_.bytes(), [&](uint32_t id) { found += id == wanted; });
    return found;
  }

  // Returns all the ids, in `width` bytes each.
  Buffer ids(size_t width) const {
    if (width == 2) {
      return ids_as<uint16_t>();
    }
    if (width == 4) {
      return ids_as<uint32_t>();
    }
    return ids_as<uint64_t>();
  }

  // Returns the number of ids on each line, in four bytes each.
  Buffer lengths() const {
    Buffer out(4 * size());
    for (uint32_t length : lengths_) {
      out.append_value(length);
    }
    return out;
  }

  // Returns where each line starts, in eight bytes each. The first line starts at `first`, and each
  // id adds `step` to the offset.
  Buffer offsets(uint64_t first, uint64_t step) const {
    Buffer out(8 * size());
    uint64_t offset = first;
    for (uint32_t length : lengths_) {
      out.append_value(offset);
      offset += step * length;
    }
    return out;
  }

  // Returns the lines as decimal ids with spaces between them.
  Buffer text() const {
    Buffer out(5 * total() + size());
    Bytes rest = ids_.bytes();
    for (uint32_t length : lengths_) {
      Bytes line = form_.first(length, rest);
      rest.remove_prefix(line.size());
      form_.for_each(line, [&](uint32_t id) {
        out.append_decimal(id);
        out.append(' ');
      });
      if (length > 0) {
        out.truncate(out.size() - 1);  // the space after the last id
      }
      out.append('\n');
    }
    return out;
  }

 private:
  void append(const Ids& tokens) {
    for (uint32_t id : tokens) {
      form_.append(id, ids_);
    }
  }

  // Returns the ids as an array of the type Number.
  template <class Number>
  Buffer ids_as() const {
    Buffer out;
    auto* next = reinterpret_cast<Number*>(out.reserve(total() * sizeof(Number)));
    form_.for_each(ids_.bytes(), [&](uint32_t id) { *next++ = id; });
    out.advance(total() * sizeof(Number));
    return out;
  }

  PackedIds form_;
  Buffer ids_;  // in that form, but with no line ends
  List<uint32_t> lengths_;
};

}  // namespace subword
