// The bytes that mark up text between the steps of segmenting, as where a word was cut. UTF-8 never
// uses them. engine/marks.py defines and explains them.
#pragma once

#include "text.h"

namespace subword {

constexpr Bytes kEndOfWord = "</w>";
constexpr Bytes kWordStart = "\xe2\x96\x81";  // U+2581
constexpr char kCut = '\xff';
constexpr char kKeep = '\xfe';
constexpr char kGlue = '\xfd';
constexpr char kLoneCr = '\xfc';
constexpr char kIndent = '\xfb';
constexpr char kExtraSpace = '\xfa';
constexpr Bytes kCapital = "<C>";
constexpr Bytes kUpper = "<U>";

// A token's text, and the marks around it.
struct Token {
  explicit Token(Bytes marked) : text(marked) {
    assert(!marked.empty());
    glued_left = text.front() == kGlue;
    if (glued_left) {
      text.remove_prefix(1);
    }
    glued_right = !text.empty() && text.back() == kGlue;
    if (glued_right) {
      text.remove_suffix(1);
    }
  }

  // Returns whether BPE may cut this token. It may not cut a kept token, or a glue mark alone.
  bool may_merge() const { return !text.empty() && text.front() != kKeep; }

  Bytes text;
  bool glued_left, glued_right;
};

}  // namespace subword
