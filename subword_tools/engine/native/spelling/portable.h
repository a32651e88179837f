// The loops of the portable spelling, in which U+2581 stands for the space before each word.
// python/spelling/portable.py defines these classes.
#pragma once

#include <string>

#include "../tables/word_table.h"
#include "raw_splitting.h"
#include "restoring.h"

namespace subword {

// Puts kWordStart before each word, and writes a lone one for each further space.
class WordStarter : public Rewriter {
 public:
  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    Gaps gaps(text);
    bool starts_word = true;  // an earlier stage may have cut the word into several tokens
    for_each_word(text, [&](Bytes marked) {
      gaps.copy_up_to(marked, out);
      Token token(marked);
      if (token.text.back() == kIndent || token.text.back() == kExtraSpace) {
        write_spaces(token.text, out);
        return;
      }
      if (starts_word) {
        out.append(kWordStart);
      }
      if (token.may_merge()) {
        write_text(token.text, starts_word, out);
      } else {
        if (starts_word) {
          write_joint(out);
        }
        out.append(token.text);
      }
      if (token.glued_right) {
        out.append(kGlue);
      }
      starts_word = !token.glued_right;
    });
    gaps.copy_rest(out);
  }

 private:
  // Ends one token of a word, so that another can follow.
  static void write_joint(Buffer& out) {
    out.append(kGlue);
    out.append(' ');
  }

  // Copies a token, but writes a kWordStart in it, or a lone CR, as byte pieces. `has_token` says
  // that the start of a token has been written already.
  static void write_text(Bytes text, bool has_token, Buffer& out) {
    auto is_unusual = [](char byte) { return byte == kWordStart[0] || byte == kLoneCr; };
    if (std::none_of(text.begin(), text.end(), is_unusual)) {
      out.append(text);
      return;
    }
    bool follows_bytes = false;
    for (size_t at = 0; at < text.size(); ++at) {
      bool is_start = text[at] == kWordStart[0] && text.substr(at, 3) == kWordStart;
      if (!is_start && text[at] != kLoneCr) {
        if (follows_bytes) {
          write_joint(out);
        }
        out.append(text[at]);
        follows_bytes = false;
        has_token = true;
        continue;
      }
      Bytes character = is_start ? kWordStart : Bytes("\r");
      for (char byte : character) {
        if (has_token) {
          write_joint(out);
        }
        out.append(kKeep);
        BytePiece::write(byte, out);
        has_token = true;
      }
      follows_bytes = true;
      at += character.size() - 1;
    }
  }

  // Writes a lone kWordStart for each of GapMarker's marks. Those follow one kKeep.
  static void write_spaces(Bytes marks, Buffer& out) {
    for (size_t i = 1; i < marks.size(); ++i) {
      if (i > 1) {
        out.append(' ');
      }
      bool is_space = marks[i] == marks[1];  // and not the empty word on a line of spaces
      if (is_space && marks[i] == kExtraSpace) {
        out.append(kGlue);
      }
      if (is_space) {
        out.append(kKeep);
      }
      out.append(kWordStart);
      if (marks[i] == kIndent) {
        out.append(kGlue);
      }
    }
  }
};

// Cuts each word into the parts that a piece may be learned from, of which the first starts with
// kWordStart. It drops protected strings, and the characters that are always bytes.
class WordCutter : public Rewriter {
 public:
  explicit WordCutter(std::string kinds) : kinds_(std::move(kinds)) {}

  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    Gaps gaps(text);
    bool starts_word = true;
    for_each_word(text, [&](Bytes marked) {
      if (starts_word) {
        gaps.copy_up_to(marked, out);
        out.append(kWordStart);
      } else {
        gaps.skip_past(marked);
      }
      Token token(marked);
      for (Bytes rest = token.may_merge() ? token.text : Bytes(); !rest.empty();) {
        auto [part, kind] = kinds_.take_token(rest);
        if (kind != Kinds::kEscaped) {
          if (!starts_word) {
            out.append(' ');
          }
          out.append_part(part, text);
        }
        starts_word = false;
      }
      starts_word = !token.glued_right;
    });
    gaps.copy_rest(out);
  }

 private:
  Kinds kinds_;
};

// Joins all the pieces of a line, and turns each kWordStart into a space.
class PortableRestorer : public Restorer {
 public:
  Oddities restore(Bytes text, Buffer& out) const override {
    bool is_at_start = true;  // of a line, where one space is dropped
    auto write = [&](Bytes bytes) {
      is_at_start = is_at_start && bytes.empty();
      out.append_part(bytes, text);
    };
    auto write_character = [&](Bytes bytes, bool is_character) {
      bytes = is_character && bytes[0] != '\n' ? bytes : kReplacement;
      out.append(bytes.substr(is_at_start && bytes[0] == ' '));
      is_at_start = false;
    };
    ByteRun run;
    const char* seen = text.data();
    auto copy_line_ends = [&](const char* end) {
      for (; seen != end; ++seen) {
        if (*seen != ' ') {
          run.end(write_character);
          out.append(*seen);
          is_at_start = true;
        }
      }
    };
    for_each_word(text, [&](Bytes piece) {
      copy_line_ends(piece.data());
      seen += piece.size();
      if (std::optional<BytePiece> byte_piece = BytePiece::read(piece, "")) {
        run.add(byte_piece->byte, write_character);
        return;
      }
      run.end(write_character);
      size_t copied = 0;
      for (size_t at = 0; at < piece.size(); ++at) {
        if (piece[at] == kWordStart[0] && piece.substr(at, 3) == kWordStart) {
          write(piece.substr(copied, at - copied));
          write_character(" ", true);
          copied = at + kWordStart.size();
        }
      }
      write(piece.substr(copied));
    });
    copy_line_ends(text.data() + text.size());
    run.end(write_character);
    return 0;
  }

  // Only a byte that is part of a longer character depends on its neighbours.
  bool append_fixed_text(Bytes piece, Buffer& out) const override {
    std::optional<BytePiece> byte_piece = BytePiece::read(piece, "");
    if (byte_piece && byte_piece->byte >= 0x80) {
      return false;
    }
    Buffer line;
    line.append(kWordStart);  // which restoring drops, so that the piece keeps its own space
    line.append(' ');
    line.append(piece);
    restore(line.bytes(), out);
    return true;
  }

 private:
  static constexpr Bytes kReplacement = "\xef\xbf\xbd";  // U+FFFD
};

// Returns the rank of the first merge that does not build a new piece from older ones, or -1.
inline ptrdiff_t first_merge_out_of_order(Bytes merges) {
  WordTable<bool> made;
  made.reserve(count_lines(merges));
  auto is_older = [&](Bytes part) {
    return character_end(part, 0) == part.size() || made.find(Key(part));
  };
  std::string piece;
  for (ptrdiff_t rank = 0; !merges.empty(); ++rank) {
    Bytes right = take_until(merges, '\n');
    Bytes left = take_until(right, ' ');
    Key key(piece.assign(left).append(right));
    if (!is_older(left) || !is_older(right) || made.find(key)) {
      return rank;
    }
    made.insert(key, true);
  }
  return -1;
}

}  // namespace subword
