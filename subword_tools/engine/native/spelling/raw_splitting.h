// Cuts untokenised text into runs of letters, runs of digits and other characters, and marks each
// cut so that it can be undone. python/spelling/raw_splitting.py defines these classes.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>

#include "../base/characters.h"
#include "../base/marks.h"
#include "../stages/rewriter.h"

namespace subword {

// Marks the white space that splitting a line into words would discard. Leading, trailing and
// repeated spaces become a word of marks, and a CR that ends no line becomes kLoneCr.
class GapMarker : public Rewriter {
 public:
  // Copies the text in bulk, and stops only where a mark may be needed: at a CR, or at a delimiter
  // that follows another.
  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    size_t copied = 0;
    Bits after_delimiter = 1;  // 1 if a delimiter, or nothing, stands before these 64 bytes
    for_each_64(text, [&](const char* bytes, size_t at) {
      Bits delimiters = find_delimiters(bytes);
      Bits repeated = delimiters & ((delimiters << 1) | after_delimiter);
      Bits unusual = repeated | find_bytes<'\r'>(bytes);
      after_delimiter = delimiters >> 63;
      Bits first_of_each_run = unusual & ~(unusual << 1);
      for (Bits rest = first_of_each_run; rest; rest = without_lowest(rest)) {
        size_t start = std::min(at + lowest(rest), text.size());
        if (start < copied) {
          continue;
        }
        while (start > copied && is_delimiter(text[start - 1])) {
          --start;
        }
        out.append(text.substr(copied, start - copied));
        copied = mark_gap(text, start, out);
      }
    });
    out.append(text.substr(copied));
  }

 private:
  // Writes the run of spaces, CRs and LFs that starts at `at`, with marks for its extra spaces and
  // lone CRs. Returns where the run ends.
  static size_t mark_gap(Bytes text, size_t at, Buffer& out) {
    auto ends_line = [&](size_t i) {
      return i == text.size() || text[i] == '\n' || text.substr(i, 2) == "\r\n";
    };
    while (at < text.size() && is_delimiter(text[at])) {
      if (text[at] != ' ') {
        out.append(ends_line(at) ? text[at] : kLoneCr);
        ++at;
        continue;
      }
      size_t end = std::min(text.find_first_not_of(' ', at), text.size());
      bool starts_line = at == 0 || text[at - 1] == '\n';
      bool before_word = !ends_line(end);
      size_t marks = end - at;
      if (before_word && !starts_line) {
        --marks;  // one space between two words needs no mark
      }
      if (marks > 0) {
        if (!starts_line) {
          out.append(' ');
        }
        out.append(kKeep);
        std::fill_n(out.reserve(marks), marks, starts_line ? kIndent : kExtraSpace);
        out.advance(marks);
      }
      if (starts_line && !before_word) {
        out.append(kExtraSpace);  // shows that no word follows
      }
      if (before_word) {
        out.append(' ');
      }
      at = end;
    }
    return at;
  }
};

// Knows the kind of each character, and so where raw text is cut into tokens.
class Kinds {
 public:
  enum Kind { kLetter = 'L', kNumber = 'N', kMark = 'M', kEscaped = 'E' };

  explicit Kinds(std::string kinds) : kinds_(std::move(kinds)) {
    if (kinds_.size() != 0x110000) {
      throw std::invalid_argument("each code point needs a kind");
    }
  }

  // Removes and returns the first character, reading kLoneCr as the CR that it stands for.
  HOT static char32_t take_code(Bytes& text) {
    if (text[0] == kLoneCr) {
      text.remove_prefix(1);
      return '\r';
    }
    return take_character(text);
  }

  // Removes the first token, and returns it with its kind.
  HOT std::pair<Bytes, char> take_token(Bytes& rest) const {
    Bytes token = rest;
    char kind = kinds_[take_code(rest)];
    bool runs = kind == kLetter || kind == kNumber;
    // The token takes in the combining marks that follow and, in a run, more of its own kind.
    for (Bytes after = rest; kind != kEscaped && !after.empty(); rest = after) {
      char next = kinds_[take_code(after)];
      bool belongs = next == kMark || (runs && next == kind);
      if (!belongs) {
        break;
      }
    }
    token.remove_suffix(rest.size());
    return {token, kind};
  }

 private:
  std::string kinds_;
};

// Cuts each word into runs of letters, runs of digits and other characters, and marks every cut.
class RawSplitter : public Rewriter {
 public:
  RawSplitter(std::string kinds, Bytes cases, bool folds_case)
      : kinds_(std::move(kinds)), cases_(folds_case ? cases : Bytes()), folds_case_(folds_case) {}

  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    Gaps gaps(text);
    Claim previous = kNoToken;  // in this word, which an earlier stage may have cut
    for_each_word(text, [&](Bytes marked) {
      gaps.copy_up_to(marked, out);
      if (previous != kNoToken) {
        out.truncate(out.size() - 1);  // start_token writes that space
      }
      Token part(marked);
      if (part.may_merge()) {
        split(part.text, text, previous, out);
      } else if (part.text.back() == kIndent || part.text.back() == kExtraSpace) {
        write_spaces(part.text, out);
      } else {
        start_token(kNoClaim, previous, out);
        out.append(part.text);
      }
      if (!part.glued_right) {
        previous = kNoToken;
      }
    });
    gaps.copy_rest(out);
  }

 private:
  // Where a word is cut between two tokens, the glue mark, and so the separator, goes on the token
  // with the greater claim. Letters and tokens kept whole by an earlier stage have no claim.
  enum Claim { kNoToken, kNoClaim, kNumberClaim, kOtherClaim };

  // Writes the tokens of `rest`, which lies inside `text`.
  void split(Bytes rest, Bytes text, Claim& previous, Buffer& out) const {
    while (!rest.empty()) {
      auto [token, kind] = kinds_.take_token(rest);
      start_token(claim_of(kind), previous, out);
      if (kind == Kinds::kEscaped) {
        write_escape(Kinds::take_code(token), out);
      } else if (kind == Kinds::kLetter && folds_case_) {
        write_folded(token, out);
      } else {
        out.append_part(token, text);
      }
    }
  }

  static Claim claim_of(char kind) {
    if (kind == Kinds::kLetter) {
      return kNoClaim;
    }
    return kind == Kinds::kNumber ? kNumberClaim : kOtherClaim;
  }

  // Writes what stands between the previous token and one with this claim. If neither has a claim,
  // the glue stands alone between them.
  static void start_token(Claim claim, Claim& previous, Buffer& out) {
    if (previous > claim) {
      out.append(kGlue);
      out.append(' ');
    } else if (previous != kNoToken) {
      out.append(' ');
      out.append(kGlue);
      if (claim == kNoClaim) {
        out.append(' ');
      }
    }
    previous = claim;
  }

  // Writes a character as a kept token such as <U+00A0>.
  static void write_escape(char32_t code, Buffer& out) {
    out.append(kKeep);
    out.advance(std::snprintf(out.reserve(16), 16, "<U+%04X>", unsigned(code)));
  }

  // Writes an escaped space for each of GapMarker's marks. Those follow one kKeep.
  static void write_spaces(Bytes marks, Buffer& out) {
    // On a line of spaces alone, the last mark differs from the others, and stands for no space.
    for (size_t i = 1; i < marks.size() && marks[i] == marks[1]; ++i) {
      if (i > 1) {
        out.append(' ');
      }
      if (marks[i] == kExtraSpace) {
        out.append(kGlue);
      }
      out.append(kKeep);
      out.append("<U+0020>");
      if (marks[i] == kIndent) {
        out.append(kGlue);
      }
    }
  }

  // Writes a token in lower case after <C> or <U>, if one of those restores it. Any other token is
  // written as it is.
  void write_folded(Bytes token, Buffer& out) const {
    bool changes = false;    // lower case differs from the token
    bool is_capital = true;  // raising the first letter restores it
    bool is_upper = true;    // raising all letters restores it
    for (Bytes rest = token; !rest.empty();) {
      bool is_first = rest.size() == token.size();
      char32_t code = take_character(rest);
      char32_t lower = cases_.lower(code);
      // `|=` and `&=` keep this loop free of branches on the case of a letter.
      changes |= lower != code;
      is_capital &= (is_first ? cases_.upper(lower) : lower) == code;
      is_upper &= cases_.upper(lower) == code;
    }
    if (!changes || !(is_capital || is_upper)) {
      out.append(token);
      return;
    }
    out.append(kKeep);
    out.append(is_capital ? kCapital : kUpper);
    out.append(' ');
    while (!token.empty()) {
      append_character(cases_.lower(take_character(token)), out);
    }
  }

  Kinds kinds_;
  Cases cases_;
  bool folds_case_;
};

}  // namespace subword
