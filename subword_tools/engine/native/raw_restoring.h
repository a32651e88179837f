// Turns the pieces of raw mode back into text. python/raw_restoring.py defines this class.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "characters.h"
#include "marks.h"

namespace subword {

// The number in a piece such as <U+00A0>.
inline std::optional<char32_t> read_escape(Bytes text) {
  if (text.size() < 8 || text.size() > 10 || text.substr(0, 3) != "<U+" || text.back() != '>')
    return std::nullopt;
  char32_t code = 0;
  for (char digit : text.substr(3, text.size() - 4)) {
    if (digit >= '0' && digit <= '9') code = 16 * code + (digit - '0');
    else if (digit >= 'A' && digit <= 'F') code = 16 * code + (digit - 'A' + 10);
    else return std::nullopt;
  }
  return code;
}

class RawRestorer {
 public:
  RawRestorer(std::string separator, Bytes cases) : separator_(std::move(separator)), cases_(cases) {
    if (separator_.empty()) throw std::invalid_argument("the separator is empty");
  }

  // Returns whether some escape had to stay as it was.
  bool restore(Bytes text, Buffer& out) const {
    bool bad_escape = false;
    Line line;
    const char* previous_end = text.data();
    auto pass_gap = [&](const char* end) {
      for (; previous_end < end; ++previous_end)
        if (*previous_end != ' ') out.append(*previous_end), line = {};
    };
    for_each_word(text, [&](Bytes piece) {
      pass_gap(piece.data());
      previous_end = piece.data() + piece.size();
      add_piece(piece, text, line, bad_escape, out);
    });
    pass_gap(text.data() + text.size());
    return bad_escape;
  }

 private:
  enum Case { kAsItIs, kRaiseFirst, kRaiseAll };
  struct Line {
    bool joins = true;       // no space stands before the next piece
    Case waiting = kAsItIs;  // for the next token
    bool raising = false;    // this token is in upper case, and goes on
  };

  // It has no branch on the bytes, since whether a piece has a separator cannot be predicted.
  bool has_separator_at(Bytes text, size_t at) const {
    if (text.size() < separator_.size()) return false;
    char difference = 0;
    for (size_t i = 0; i < separator_.size(); ++i) difference |= text[at + i] ^ separator_[i];
    return !difference;
  }

  void add_piece(Bytes text, Bytes whole, Line& line, bool& bad_escape, Buffer& out) const {
    bool joins_left = has_separator_at(text, 0);
    text.remove_prefix(joins_left * separator_.size());
    bool joins_right = has_separator_at(text, text.size() - separator_.size());
    text.remove_suffix(joins_right * separator_.size());
    if (text.empty()) return void((line.joins = true, line.raising = false));

    std::optional<char32_t> code;
    if (text[0] == '<') {
      if (!joins_left && !joins_right && (text == kCapital || text == kUpper))
        return void(line.waiting = text == kUpper ? kRaiseAll : kRaiseFirst);
      code = read_escape(text);
      if (code && (*code == '\n' || (*code >= 0xD800 && *code <= 0xDFFF) || *code > 0x10FFFF))
        bad_escape = true, code.reset();
    }
    Case now = line.waiting ? line.waiting : line.raising && !joins_left ? kRaiseAll : kAsItIs;
    *out.reserve(1) = ' ', out.advance(!(line.joins | joins_left));
    line = {joins_right, kAsItIs, now == kRaiseAll && joins_right};

    if (code) return append_character(now ? cases_.upper(*code) : *code, out);
    for (; now && !text.empty(); now = now == kRaiseAll ? now : kAsItIs)
      append_character(cases_.upper(take_character(text)), out);
    out.append_part(text, whole);
  }

  std::string separator_;
  Cases cases_;
};

}  // namespace subword
