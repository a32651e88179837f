// Reads and writes code points, and changes their case. The tables come from engine/unicode.py.
#pragma once

#include <vector>

#include "text.h"

namespace subword {

// Removes and returns the first character of valid UTF-8.
HOT char32_t take_character(Bytes& text) {
  char32_t code = uint8_t(text[0]);
  if (code < 0x80) {
    text.remove_prefix(1);
    return code;
  }
  if (code < 0xE0 && text.size() >= 2) {
    code = (code & 0x1F) << 6 | (text[1] & 0x3F);
    text.remove_prefix(2);
    return code;
  }
  size_t size = character_end(text, 0);
  code &= 0x7F >> size;  // drops the leading ones, which give the size
  for (size_t i = 1; i < size; ++i) {
    code = (code << 6) | (text[i] & 0x3F);
  }
  text.remove_prefix(size);
  return code;
}

// Appends a code point as UTF-8.
inline void append_character(char32_t code, Buffer& out) {
  if (code < 0x80) {
    out.append(char(code));
    return;
  }
  // The first byte has a leading one for each byte of the character. Each other byte holds six
  // bits.
  int more_bytes = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  out.append(char((0xFF80 >> more_bytes) | (code >> (6 * more_bytes))));
  for (int i = more_bytes - 1; i >= 0; --i) {
    out.append(char(0x80 | ((code >> (6 * i)) & 0x3F)));
  }
}

// Gives the lower and the upper case of any code point.
class Cases {
 public:
  // `groups` holds groups of three: a character, its lower case and its upper case.
  explicit Cases(Bytes groups) {
    while (!groups.empty()) {
      char32_t code = take_character(groups);
      while (forms_.size() <= code) {
        char32_t caseless = forms_.size();
        forms_.push_back({caseless, caseless});
      }
      forms_[code].lower = take_character(groups);
      forms_[code].upper = take_character(groups);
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
