// Loops over whole lines. python/lines.py defines them.
#pragma once

#include "text.h"
#include "word_key.h"

namespace subword {

// Returns where the text after the first `number` lines starts.
inline size_t end_of_line(Bytes text, size_t number) {
  size_t end = 0;
  size_t seen = 0;
  for_each_line(text, [&](Bytes line) {
    if (seen < number) {
      end += line.size();
    }
    ++seen;
  });
  return end;
}

// Gives each line a number, which starts as 0 and becomes add(number, word) for each of its words.
template <class Number, class Add>
Buffer fold_words(Bytes text, Add add) {
  Buffer out(text.size() / 4);
  Number number = 0;
  size_t line_end = text.find('\n');
  auto finish_lines_before = [&](size_t at) {
    while (line_end < at) {
      out.append_value(number);
      number = 0;
      line_end = text.find('\n', line_end + 1);
    }
  };
  for_each_word(text, [&](Bytes word) {
    finish_lines_before(word.data() - text.data());
    number = add(number, word);
  });
  finish_lines_before(text.size());
  if (!text.empty() && text.back() != '\n') {
    out.append_value(number);
  }
  return out;
}

// Returns the number of words on each line, as 32-bit numbers.
inline Buffer words_per_line(Bytes text) {
  return fold_words<uint32_t>(text, [](uint32_t count, Bytes) { return count + 1; });
}

// Returns eight bytes for each line, which depend only on its words.
inline Buffer hash_lines(Bytes text) {
  return fold_words<uint64_t>(text, [&](uint64_t hash, Bytes word) {
    return scramble(hash, Key().set(Packed::of_part(word, text)).hash);
  });
}

// Returns the lines whose byte in `kept` is not 0.
inline Buffer keep_lines(Bytes text, Bytes kept) {
  Buffer out(text.size());
  size_t number = 0;
  for_each_line(text, [&](Bytes line) {
    if (kept.at(number)) {
      out.append(line);
    }
    ++number;
  });
  return out;
}

}  // namespace subword
