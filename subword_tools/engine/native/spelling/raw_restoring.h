// Turns pieces back into the untokenised text that they came from, with its spaces and its case.
// python/spelling/raw_restoring.py defines this class.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "../base/characters.h"
#include "../base/marks.h"
#include "restoring.h"

namespace subword {

// Returns the number in an escape such as <U+00A0>, or nothing if the text is no escape.
inline std::optional<char32_t> read_escape(Bytes text) {
  if (text.size() < 8 || text.size() > 10 || text.substr(0, 3) != "<U+" || text.back() != '>') {
    return std::nullopt;
  }
  char32_t code = 0;
  for (char digit : text.substr(3, text.size() - 4)) {
    std::optional<uint8_t> value = hex_value(digit);
    if (!value) {
      return std::nullopt;
    }
    code = 16 * code + *value;
  }
  return code;
}

// Returns whether an escape may stand for this code point: any character but LF.
inline bool may_be_escaped(char32_t code) {
  bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code != '\n' && !is_surrogate && code <= 0x10FFFF;
}

class RawRestorer : public Restorer {
 public:
  RawRestorer(std::string separator, bool byte_fallback, std::string kinds, Bytes cases)
      : separator_(std::move(separator)),
        byte_fallback_(byte_fallback),
        kinds_(std::move(kinds)),
        cases_(cases) {
    if (kinds_.size() != 0x110000) {
      throw std::invalid_argument("every code point needs a kind");
    }
    if (separator_.empty()) {
      throw std::invalid_argument("the separator is empty");
    }
  }

  Oddities restore(Bytes text, Buffer& out) const override {
    Oddities oddities = 0;
    Line line;
    ByteRun run;
    auto write_bytes = [&](Bytes bytes, bool is_character) {
      add_bytes(bytes, is_character, line, oddities, out);
    };
    bool is_in_run = false;  // the last piece was a byte piece with a separator
    const char* previous_end = text.data();
    // Copies the line ends between two pieces. Each of them starts a new line.
    auto pass_gap = [&](const char* end) {
      if (is_in_run && (end - previous_end != 1 || *previous_end != ' ')) {
        run.end(write_bytes);
      }
      for (; previous_end < end; ++previous_end) {
        if (*previous_end != ' ') {
          out.append(*previous_end);
          line = {};
        }
      }
    };
    for_each_word(text, [&](Bytes piece) {
      pass_gap(piece.data());
      previous_end = piece.data() + piece.size();
      std::optional<BytePiece> byte_piece;
      if (byte_fallback_) {
        byte_piece = BytePiece::read(piece, separator_);
      }
      if (!byte_piece) {
        if (is_in_run) {
          run.end(write_bytes);
          is_in_run = false;
        }
        add_piece(piece, text, line, oddities, out);
        return;
      }
      run.add(byte_piece->byte, write_bytes);
      is_in_run = byte_piece->goes_on;
      if (!is_in_run) {
        run.end(write_bytes);
        line.joins = false;
        line.raising = false;
      }
    });
    pass_gap(text.data() + text.size());
    run.end(write_bytes);
    return oddities;
  }

 private:
  enum Case { kAsItIs, kRaiseFirst, kRaiseAll };

  // What the earlier pieces of a line mean for the next one.
  struct Line {
    bool joins = true;       // no space stands before the next piece
    Case waiting = kAsItIs;  // for the next token
    // True if the last piece was put in upper case, and its token continues in the next piece.
    bool raising = false;
  };

  // Returns whether the separator stands at this place in a piece. It has no branch on the bytes,
  // since whether a piece has a separator cannot be predicted.
  bool has_separator_at(Bytes text, size_t at) const {
    if (text.size() < separator_.size()) {
      return false;
    }
    char difference = 0;
    for (size_t i = 0; i < separator_.size(); ++i) {
      difference |= text[at + i] ^ separator_[i];
    }
    return !difference;
  }

  // Appends what one piece stands for, and updates `line`. The piece `text` lies inside `whole`.
  void add_piece(Bytes text, Bytes whole, Line& line, Oddities& oddities, Buffer& out) const {
    // Multiplying by a boolean removes a separator without a branch, which would be mispredicted.
    bool joins_left = has_separator_at(text, 0);
    text.remove_prefix(joins_left * separator_.size());
    bool joins_right = has_separator_at(text, text.size() - separator_.size());
    text.remove_suffix(joins_right * separator_.size());
    if (text.empty()) {  // a separator alone
      line.joins = true;
      line.raising = false;
      return;
    }

    std::optional<char32_t> code;
    if (text[0] == '<') {
      if (!joins_left && !joins_right && (text == kCapital || text == kUpper)) {
        line.waiting = text == kUpper ? kRaiseAll : kRaiseFirst;
        return;
      }
      code = read_escape(text);
      if (code && !may_be_escaped(*code)) {
        oddities |= kBadEscape;
        code.reset();
      }
    }

    add_text(text, whole, code, joins_left, joins_right, line, out);
  }

  // Appends a character that byte pieces spell, or a stray byte. The word goes on after it.
  void add_bytes(Bytes bytes, bool is_character, Line& line, Oddities& oddities,
                 Buffer& out) const {
    if (is_character && bytes[0] != '\n') {
      add_text({}, {}, take_character(bytes), false, true, line, out);
      return;
    }
    oddities |= kStrayByte;
    Buffer piece(BytePiece::kSize);
    BytePiece::write(bytes[0], piece);
    add_text(piece.bytes(), piece.bytes(), std::nullopt, false, true, line, out);
  }

  // Appends the character `code` or, if there is none, the `text`, in the case that is due.
  HOT void add_text(Bytes text, Bytes whole, std::optional<char32_t> code, bool joins_left,
                    bool joins_right, Line& line, Buffer& out) const {
    Case now = line.waiting;
    if (now == kAsItIs && line.raising && !joins_left) {
      now = kRaiseAll;
    }
    // Again without a branch: the space is always written, and kept only if nothing joins.
    *out.reserve(1) = ' ';
    out.advance(!(line.joins | joins_left));
    line.joins = joins_right;
    line.waiting = kAsItIs;
    line.raising = now == kRaiseAll && joins_right;

    // Only letters are ever folded. So a piece that starts otherwise, such as <unk>, stays.
    if (now != kAsItIs) {
      Bytes rest = text;
      char kind = kinds_[code ? *code : take_character(rest)];
      if (kind != 'L' && kind != 'M') {
        now = kAsItIs;
      }
    }
    if (code) {
      append_character(now == kAsItIs ? *code : cases_.upper(*code), out);
      return;
    }
    while (now != kAsItIs && !text.empty()) {
      append_character(cases_.upper(take_character(text)), out);
      if (now == kRaiseFirst) {
        now = kAsItIs;
      }
    }
    out.append_part(text, whole);
  }

  std::string separator_;
  bool byte_fallback_;
  std::string kinds_;
  Cases cases_;
};

}  // namespace subword
