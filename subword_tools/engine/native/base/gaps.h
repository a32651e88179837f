// Copies the spaces and line ends between the words of a text, for a caller that writes each word
// itself.
#pragma once

#include "text.h"

namespace subword {

// The form of a rewriter's output when that is text. PackedIds is the other form.
struct AsText {
  static void append_gap(Bytes gap, Buffer& out) { out.append(gap); }

  // Writes a gap of one byte, and returns where it ends.
  static char* write_short_gap(char gap, char* place) {
    *place = gap;
    return place + 1;
  }

  // Calls visit(line) for each line of the output that has its LF, without that.
  template <class Visit>
  static void for_each_line(Bytes output, Visit visit) {
    subword::for_each_line(output, [&](Bytes line) {
      if (line.back() == '\n') {
        visit(line.substr(0, line.size() - 1));
      }
    });
  }
};

constexpr size_t kShortGapRoom = 4;  // the most bytes that write_short_gap() touches, in any form

// Passes the gaps of a text to the form of the output. Spaces between two words collapse to one.
template <class Form = AsText>
class Gaps {
 public:
  explicit Gaps(Bytes text, Form form = {}) : form_(form), text_(text), copied_(text.data()) {}

  // Copies the gap before the next word, and returns that gap as it stood in the text.
  HOT Bytes copy_up_to(Bytes word, Buffer& out) {
    Bytes gap(copied_, word.data() - copied_);
    if (gap.size() == 1) {
      char* place = out.reserve(kShortGapRoom);
      out.advance(form_.write_short_gap(gap[0], place) - place);
    } else {
      form_.append_gap(only_divides_words(gap) ? Bytes(" ") : gap, out);
    }
    skip_past(word);
    return gap;
  }

  // Leaves out every gap before the end of this word, because the caller has written those.
  void skip_past(Bytes word) { copied_ = word.data() + word.size(); }

  // Copies what follows the last word.
  void copy_rest(Buffer& out) const { form_.append_gap(text_.substr(copied_ - text_.data()), out); }

  // Returns whether the gap is nothing but spaces between two words.
  bool only_divides_words(Bytes gap) const {
    return gap.data() != text_.data() && gap.find_first_not_of(' ') == Bytes::npos;
  }

 private:
  Form form_;
  Bytes text_;
  const char* copied_;
};

}  // namespace subword
