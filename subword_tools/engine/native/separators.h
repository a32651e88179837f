// Writes separators in place of marks, and finds them again. python/separators.py defines these.
#pragma once

#include <string>

#include "marks.h"
#include "rewriter.h"

namespace subword {

// Writes the separator in place of each kCut and kGlue, and drops each kKeep.
class SeparatorWriter : public Rewriter {
 public:
  explicit SeparatorWriter(std::string separator) : separator_(std::move(separator)) {}

  // Copies eight bytes at a time, and keeps those that come before the first mark.
  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    size_t at = 0;
    while (at + 8 <= text.size()) {
      Bits marks = find_marks(load<uint64_t>(&text[at]));
      size_t plain = marks ? lowest(marks) / 8 : 8;
      std::memcpy(out.reserve(8), &text[at], 8);
      out.advance(plain);
      at += plain;
      if (marks) {
        write(text[at++], out);
      }
    }
    for (; at < text.size(); ++at) {
      write(text[at], out);
    }
  }

 private:
  // Returns the top bit of each byte that starts with five ones, as only marks do.
  static Bits find_marks(uint64_t bytes) {
    return bytes & (bytes << 1) & (bytes << 2) & (bytes << 3) & (bytes << 4) & kTopBitOfEachByte;
  }

  void write(char byte, Buffer& out) const {
    if (byte == kCut || byte == kGlue) {
      for (char c : separator_) {
        out.append(c);
      }
    } else if (byte != kKeep) {
      out.append(byte);
    }
  }

  std::string separator_;
};

// Calls visit(start, end) for each separator that ends a word, with the one space after it.
template <class Visit>
void for_each_separator(Bytes text, Bytes separator, Visit visit) {
  if (separator.empty()) {
    return;
  }
  size_t at = text.find(separator);
  while (at != Bytes::npos) {
    size_t end = at + separator.size();
    bool ends_word = end == text.size() || is_delimiter(text[end]);
    if (!ends_word) {
      at = text.find(separator, at + 1);
      continue;
    }
    if (end < text.size() && text[end] == ' ') {
      ++end;
    }
    visit(at, end);
    at = text.find(separator, end);
  }
}

// Returns how many words end in the separator.
inline size_t count_separators(Bytes text, Bytes separator) {
  size_t count = 0;
  for_each_separator(text, separator, [&](size_t, size_t) { ++count; });
  return count;
}

// Appends the text without each separator that ends a word, and one space after it.
inline void append_without_separators(Bytes text, Bytes separator, Buffer& out) {
  size_t copied = 0;
  for_each_separator(text, separator, [&](size_t start, size_t end) {
    out.append(text.substr(copied, start - copied));
    copied = end;
  });
  out.append(text.substr(copied));
}

}  // namespace subword
