// Reads and writes lines of ids as binary numbers, of two or four bytes each. engine/packed_ids.py
// defines and explains the form.
#pragma once

#include <stdexcept>

#include "../base/text.h"

namespace subword {

// Reads and writes ids as numbers of two or four bytes. The greatest such number ends a line.
class PackedIds {
 public:
  explicit PackedIds(size_t width) : width_(width) {
    if (width != 2 && width != 4) {
      throw std::invalid_argument("an id has two or four bytes");
    }
  }

  // Appends an id. It always writes four bytes, and keeps as many as it needs.
  HOT void append(uint32_t id, Buffer& out) const {
    std::memcpy(out.reserve(sizeof id), &id, sizeof id);
    out.advance(width_);
  }

  size_t count(Bytes ids) const { return width_ == 2 ? ids.size() / 2 : ids.size() / 4; }

  // Returns the first ids: `most` of them, if there are so many.
  Bytes first(size_t most, Bytes ids) const {
    return ids.substr(0, std::min(most, count(ids)) * width_);
  }

  // Calls visit(id) for each id, and for each line end.
  template <class Visit>
  HOT void for_each(Bytes ids, Visit visit) const {
    if (width_ == 2) {
      for_each_as<uint16_t>(ids, visit);
    } else {
      for_each_as<uint32_t>(ids, visit);
    }
  }

  // Calls visit(ids) for each line that has its line end, without that.
  template <class Visit>
  void for_each_line(Bytes ids, Visit visit) const {
    size_t start = 0;
    for_each_64(ids, [&](const char* bytes, size_t at) {
      for (Bits ends = find_line_ends(bytes); ends; ends = without_lowest(ends)) {
        size_t end = at + lowest(ends);
        visit(Bytes(&ids[start], end - start));
        start = end + width_;
      }
    });
  }

  // Appends a line end for each LF. The rest of a gap has no ids.
  void append_gap(Bytes gap, Buffer& out) const {
    for (char c : gap) {
      if (c == '\n') {
        append(kLineEnd, out);
      }
    }
  }

  // Does the same for a gap of one byte, and returns where the output ends. It has no branch, since
  // no processor can predict where lines end.
  char* write_short_gap(char gap, char* place) const {
    std::memcpy(place, &kLineEnd, sizeof kLineEnd);
    return place + zero_unless(gap == '\n', width_);
  }

 private:
  static constexpr uint32_t kLineEnd = UINT32_MAX;  // or its low half

  template <class Number, class Visit>
  HOT static void for_each_as(Bytes ids, Visit visit) {
    for (size_t i = 0; i < ids.size() / sizeof(Number); ++i) {
      visit(load<Number>(ids.data() + i * sizeof(Number)));
    }
  }

  // Returns where, in these 64 bytes, an id starts whose bytes are all 0xFF.
  Bits find_line_ends(const char* bytes) const {
    Bits one = find_bytes<'\xff'>(bytes);
    Bits two = one & (one >> 1) & 0x5555555555555555;
    Bits four = two & (two >> 2) & 0x1111111111111111;
    return width_ == 2 ? two : four;
  }

  size_t width_;
};

}  // namespace subword
