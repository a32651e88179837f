// Turns pieces back into text. python/spelling/restorers.py defines these classes.
#pragma once

#include <optional>
#include <string>

#include "../base/utf8.h"
#include "separators.h"

namespace subword {

// What restoring had to leave as it was. It reports the sum of those that it met.
using Oddities = unsigned;
constexpr Oddities kStrayByte = 1;
constexpr Oddities kBadEscape = 2;

// Returns the value of a capital hexadecimal digit, or nothing for any other character.
inline std::optional<uint8_t> hex_value(char digit) {
  if (digit >= '0' && digit <= '9') {
    return digit - '0';
  }
  if (digit >= 'A' && digit <= 'F') {
    return digit - 'A' + 10;
  }
  return std::nullopt;
}

// A piece such as <0xE5>, or <0xE5>@@ if its word goes on.
struct BytePiece {
  static constexpr size_t kSize = 6;  // without a separator
  uint8_t byte;
  bool goes_on;

  // Returns what the piece spells, or nothing if it is no byte piece.
  HOT static std::optional<BytePiece> read(Bytes piece, Bytes separator) {
    if (piece[0] != '<' || piece.size() < kSize || piece.substr(0, 3) != "<0x" || piece[5] != '>') {
      return std::nullopt;
    }
    std::optional<uint8_t> high = hex_value(piece[3]);
    std::optional<uint8_t> low = hex_value(piece[4]);
    Bytes rest = piece.substr(kSize);
    if (!high || !low || !(rest.empty() || rest == separator)) {
      return std::nullopt;
    }
    return BytePiece{uint8_t(16 * *high + *low), !rest.empty()};
  }

  // Appends the piece for a byte, without a separator.
  static void write(uint8_t byte, Buffer& out) {
    constexpr Bytes kDigits = "0123456789ABCDEF";
    char piece[kSize] = {'<', '0', 'x', kDigits[byte / 16], kDigits[byte % 16], '>'};
    out.append(Bytes(piece, kSize));
  }
};

// Gathers bytes into characters. It calls visit(text, true) for each character, and
// visit(text, false) for each stray byte, which is part of none.
class ByteRun {
 public:
  template <class Visit>
  HOT void add(uint8_t byte, Visit& visit) {
    if (!continues_character(byte)) {
      end(visit);
    }
    bytes_[size_++] = byte;
    state_ = (utf8::kRows[byte] >> state_) & 63;
    if (state_ == utf8::kWhole) {
      visit(Bytes(bytes_, size_), true);
      size_ = 0;
    } else if (state_ == utf8::kBad) {
      end(visit);
    }
  }

  // Gives up waiting for the rest of a character.
  template <class Visit>
  HOT void end(Visit& visit) {
    for (size_t i = 0; i < size_; ++i) {
      visit(Bytes(bytes_ + i, 1), false);
    }
    size_ = 0;
    state_ = utf8::kWhole;
  }

 private:
  char bytes_[4] = {};
  size_t size_ = 0;
  uint64_t state_ = utf8::kWhole;
};

// Restores the text of one spelling. Any number of threads may call one at the same time.
class Restorer {
 public:
  virtual ~Restorer() = default;
  // Appends the restored text to `out`.
  virtual Oddities restore(Bytes text, Buffer& out) const = 0;

  // Appends the text that a piece stands for wherever it occurs, or returns false if it has none.
  // A line of such pieces is their texts in a row, without one space at the start.
  virtual bool append_fixed_text(Bytes, Buffer&) const { return false; }
};

// Joins the pieces of each word: `lo@@ w` becomes `low`.
class PlainRestorer : public Restorer {
 public:
  PlainRestorer(std::string separator, bool byte_fallback)
      : separator_(std::move(separator)), byte_fallback_(byte_fallback) {}

  // What byte pieces spell is written directly, so it is never taken for a separator.
  Oddities restore(Bytes text, Buffer& out) const override {
    Oddities oddities = 0;
    auto write = [&](Bytes bytes, bool is_character) {
      if (is_character && !is_delimiter(bytes[0])) {
        out.append(bytes);
      } else {
        oddities |= kStrayByte;
        BytePiece::write(bytes[0], out);
      }
    };
    ByteRun run;
    size_t copied = 0;
    auto copy_up_to = [&](size_t end) {
      run.end(write);
      append_without_separators(text.substr(copied, end - copied), separator_, out);
    };
    if (byte_fallback_) {
      for_each_word(text, [&](Bytes piece) {
        std::optional<BytePiece> byte_piece = BytePiece::read(piece, separator_);
        if (!byte_piece) {
          return;
        }
        size_t start = piece.data() - text.data();
        if (start > copied) {
          copy_up_to(start);
        }
        run.add(byte_piece->byte, write);
        copied = start + piece.size();
        if (byte_piece->goes_on && copied < text.size() && text[copied] == ' ') {
          ++copied;
        }
      });
    }
    copy_up_to(text.size());
    return oddities;
  }

 private:
  std::string separator_;
  bool byte_fallback_;
};

}  // namespace subword
