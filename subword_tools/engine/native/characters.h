// Reads and writes code points, and changes their case. The tables come from ../unicode.py.
#pragma once

#include <vector>

#include "text.h"

namespace subword {

// Removes and returns the first character of valid UTF-8.
HOT char32_t take_character(Bytes& text) {
  char32_t code = uint8_t(text[0]);
  size_t size = code < 0x80 ? 1 : character_end(text, 0);
  if (size > 1) code &= 0x7F >> size;
  for (size_t i = 1; i < size; ++i) code = code << 6 | (text[i] & 0x3F);
  text.remove_prefix(size);
  return code;
}

inline void append_character(char32_t code, Buffer& out) {
  if (code < 0x80) return out.append(char(code));
  int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out.append(char(0xFF80 >> more | code >> 6 * more));
  while (more--) out.append(char(0x80 | (code >> 6 * more & 0x3F)));
}

class Cases {
 public:
  // Groups of three: a character, its lower case and its upper case.
  explicit Cases(Bytes groups) {
    while (!groups.empty()) {
      char32_t code = take_character(groups);
      while (forms_.size() <= code) forms_.push_back({char32_t(forms_.size()), char32_t(forms_.size())});
      forms_[code] = {take_character(groups), take_character(groups)};
    }
  }

  char32_t lower(char32_t code) const { return code < forms_.size() ? forms_[code].lower : code; }
  char32_t upper(char32_t code) const { return code < forms_.size() ? forms_[code].upper : code; }

 private:
  struct Forms {
    char32_t lower, upper;
  };
  std::vector<Forms> forms_;
};

}  // namespace subword
