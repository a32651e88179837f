// The same constants as in marks.py, which explains them.
#pragma once

#include "text.h"

namespace subword {

constexpr Bytes kEndOfWord = "</w>";
constexpr char kCut = '\xff', kKeep = '\xfe', kGlue = '\xfd';
constexpr char kLoneCr = '\xfc', kIndent = '\xfb', kExtraSpace = '\xfa';
constexpr Bytes kCapital = "<C>", kUpper = "<U>";

// A token's text, and the marks around it.
struct Token {
  explicit Token(Bytes marked) : text(marked) {
    assert(!marked.empty());
    if ((glued_left = text.front() == kGlue)) text.remove_prefix(1);
    if ((glued_right = !text.empty() && text.back() == kGlue)) text.remove_suffix(1);
  }

  // False for a kept token, and for a glue mark that stands alone.
  bool may_merge() const { return !text.empty() && text.front() != kKeep; }

  Bytes text;
  bool glued_left, glued_right;
};

}  // namespace subword
