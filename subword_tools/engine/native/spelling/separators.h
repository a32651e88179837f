// Writes the separator, such as @@, wherever a word was cut, and counts or removes separators in
// segmented text. python/spelling/separators.py defines these.
#pragma once

#include <string>

#include "../base/marks.h"
#include "../stages/rewriter.h"
#include "../tables/word_key.h"

namespace subword {

// Writes the separator in place of each kCut and kGlue, and drops each kKeep.
class SeparatorWriter : public Rewriter {
 public:
  explicit SeparatorWriter(std::string separator)
      : separator_(std::move(separator)), packed_(Packed::of(separator_, false)) {}
  SeparatorWriter(const SeparatorWriter&) = delete;  // packed_ may point into separator_

  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    size_t copied = 0;
    for_each_64(text, [&](const char* bytes, size_t at) {
      for (Bits marks = find_bytes<kCut, kGlue, kKeep>(bytes); marks;
           marks = without_lowest(marks)) {
        size_t mark = at + lowest(marks);
        out.append_part(Bytes(&text[copied], mark - copied), text);
        if (text[mark] != kKeep) {
          packed_.write(out);
        }
        copied = mark + 1;
      }
    });
    out.append(text.substr(copied));
  }

 private:
  std::string separator_;
  Packed packed_;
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
