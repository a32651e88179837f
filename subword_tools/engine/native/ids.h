// Gives each piece its id, and lays lines of ids out as arrays. python/ids.py defines these.
#pragma once

#include "packed_ids.h"
#include "rewriter.h"
#include "word_table.h"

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

  IdLines(Bytes ids, PackedIds form, const Ids& before, const Ids& after, size_t most) {
    size_t lines = 0;
    form.for_each_line(ids, [&](Bytes) { ++lines; });
    lengths_.reserve(lines);
    ids_.reset(new uint32_t[form.count(ids) + lines * (before.size() + after.size())]);
    uint32_t* start = ids_.get();  // of the line
    form.for_each_line(ids, [&](Bytes line) {
      uint32_t* first_id = std::copy(before.begin(), before.end(), start);
      uint32_t* end = first_id;
      form.for_each(line, [&](uint32_t id) { *end++ = id; });
      size_t kept = std::min(form.count(line), most);
      end = std::copy(after.begin(), after.end(), first_id + kept);
      lengths_.push_back(end - start);
      start = end;
    });
    total_ = start - ids_.get();
  }

  size_t size() const { return lengths_.size(); }
  size_t total() const { return total_; }
  size_t count(uint32_t wanted) const { return std::count(&ids_[0], &ids_[total_], wanted); }

  // Returns all the ids, in `width` bytes each.
  Buffer ids(size_t width) const {
    if (width == 2) {
      return packed<uint16_t>(ids_.get(), total_);
    }
    if (width == 4) {
      return packed<uint32_t>(ids_.get(), total_);
    }
    return packed<uint64_t>(ids_.get(), total_);
  }

  // Returns the number of ids on each line, in four bytes each.
  Buffer lengths() const { return packed<uint32_t>(lengths_.data(), size()); }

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
    Buffer out(5 * total_ + size());
    const uint32_t* id = ids_.get();
    for (uint32_t length : lengths_) {
      for (uint32_t i = 0; i < length; ++i) {
        out.append_decimal(*id++);
        out.append(' ');
      }
      if (length > 0) {
        out.truncate(out.size() - 1);  // the space after the last id
      }
      out.append('\n');
    }
    return out;
  }

 private:
  // Returns the numbers as an array of the type Number.
  template <class Number>
  static Buffer packed(const uint32_t* numbers, size_t count) {
    Buffer out(count * sizeof(Number));
    std::copy_n(numbers, count, reinterpret_cast<Number*>(out.reserve(0)));
    out.advance(count * sizeof(Number));
    return out;
  }

  std::unique_ptr<uint32_t[]> ids_;
  Ids lengths_;
  size_t total_;
};

}  // namespace subword
