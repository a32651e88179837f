// Counts the words of each line, and hashes, checks or selects lines, for cleaning parallel text.
// python/lines.py defines these.
#pragma once

#include "../base/text.h"
#include "../tables/word_key.h"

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

constexpr uint8_t kBlank = 255;  // the weight of a character that shows nothing

// Removes the first character of a text, and returns its entry in a table, or 0 if it has none.
HOT uint8_t take_entry(Bytes& text, Bytes table) {
  size_t code = uint8_t(text[0]);
  auto next = [&](size_t at) { return size_t(text[at] & 0x3F); };
  if (code >= 0xE0 && code < 0xF0 && text.size() >= 3) {
    code = (code & 0x0F) << 12 | next(1) << 6 | next(2);
    text.remove_prefix(3);
  } else if (code >= 0xC0 && code < 0xE0 && text.size() >= 2) {
    code = (code & 0x1F) << 6 | next(1);
    text.remove_prefix(2);
  } else if (code >= 0xF0 && text.size() >= 4) {
    code = (code & 0x07) << 18 | next(1) << 12 | next(2) << 6 | next(3);
    text.remove_prefix(4);
  } else {
    text.remove_prefix(1);
  }
  return code < table.size() ? table[code] : 0;
}

inline bool is_blank(Bytes line, Bytes weights) {
  while (!line.empty()) {
    if (take_entry(line, weights) != kBlank) {
      return false;
    }
  }
  return true;
}

// Returns how many words a line has beyond one for each run between spaces.
inline uint32_t hidden_words(Bytes line, Bytes weights) {
  uint32_t hidden = 0;
  while (!line.empty()) {
    if (uint8_t(line[0]) < 0xE0) {  // no character below U+0800 is part of a word's weight
      line.remove_prefix(1);
      continue;
    }
    uint64_t hundredths = 0;
    while (!line.empty() && !is_delimiter(line[0])) {
      uint8_t weight = take_entry(line, weights);
      hundredths += weight == kBlank ? 0 : weight;
    }
    hidden += std::max<uint64_t>((hundredths + 50) / 100, 1) - 1;
  }
  return hidden;
}

// Returns whether these 64 bytes, which follow the byte `before`, may hold a character that has
// weight. Those below U+0E00, from U+2000 to U+2FFF and from U+A000 to U+DFFF have none, which
// spares Hindi, curly quotes and Korean.
inline bool may_have_weight(uint8_t before, const char* bytes) {
  auto shows_weight = [](uint8_t previous, uint8_t byte) -> uint8_t {
    // This has no branch, so that the loop takes 16 bytes at once.
    return ((previous == 0xE0) & (byte >= 0xB8)) |
           ((byte > 0xE0) & (byte != 0xE2) & (uint8_t(byte - 0xEA) > 3));
  };
  uint8_t found = shows_weight(before, bytes[0]);
  for (size_t i = 1; i < 49; ++i) {
    found |= shows_weight(bytes[i - 1], bytes[i]);
  }
  for (size_t i = 48; i < 64; ++i) {  // overlaps, so that both loops are multiples of 16
    found |= shows_weight(bytes[i - 1], bytes[i]);
  }
  return found;
}

// Returns the number of words on each line, as 32-bit numbers.
inline Buffer words_per_line(Bytes text, Bytes weights) {
  Buffer out(text.size() / 4);
  size_t start = 0;  // of the current line
  uint32_t words = 0;
  bool has_weight = false;
  Bits after_delimiter = 1;  // 1 if a delimiter, or nothing, stands before these 64 bytes
  for_each_64(text, [&](const char* bytes, size_t at) {
    Bits delimiters = find_delimiters(bytes);
    Bits word_starts = ~delimiters & ((delimiters << 1) | after_delimiter);
    after_delimiter = delimiters >> 63;
    bool weight_here = !weights.empty() && may_have_weight(at ? text[at - 1] : 0, bytes);
    has_weight |= weight_here;
    for (Bits ends = find_bytes<'\n'>(bytes); ends && start < text.size();
         ends = without_lowest(ends)) {
      Bits in_line = word_starts & below(lowest(ends));
      word_starts ^= in_line;
      words += count_bits(in_line);
      Bytes line = text.substr(start, at + lowest(ends) - start);
      if (has_weight) {
        words += hidden_words(line, weights);
      }
      out.append_value<uint32_t>(is_blank(line, weights) ? 0 : words);
      start += line.size() + 1;
      words = 0;
      has_weight = weight_here;
    }
    words += count_bits(word_starts);
  });
  return out;
}

// Returns whether all eight bytes are from the space to `z`, and so of class 0.
inline bool is_ordinary_ascii(uint64_t bytes) {
  constexpr uint64_t kEach = 0x0101010101010101;
  return !((bytes | (bytes - ' ' * kEach) | (bytes + (0x7F - 'z') * kEach)) & (0x80 * kEach));
}

// Returns whether a line has a character of class 255, or two whose classes fall but not to 0.
inline bool is_unusual(Bytes line, Bytes classes) {
  if (!line.empty() && line.back() == '\r') {
    line.remove_suffix(1);
  }
  uint8_t previous = 0;
  while (!line.empty()) {
    if (line.size() >= 8 && is_ordinary_ascii(load<uint64_t>(line.data()))) {
      line.remove_prefix(8);
      previous = 0;
      continue;
    }
    uint8_t current = take_entry(line, classes);
    if (current == 255 || (current && current < previous)) {
      return true;
    }
    previous = current;
  }
  return false;
}

// Returns a byte for each line, which is 1 if the line is unusual.
inline Buffer unusual_lines(Bytes text, Bytes classes) {
  Buffer out(text.size() / 16);
  while (!text.empty()) {
    out.append_value<uint8_t>(is_unusual(take_until(text, '\n'), classes));
  }
  return out;
}

// Returns eight bytes for each line, which depend only on its words.
inline Buffer hash_lines(Bytes text) {
  Buffer out(text.size() / 4);
  uint64_t hash = 0;
  size_t line_end = text.find('\n');
  auto finish_lines_before = [&](size_t at) {
    while (line_end < at) {
      out.append_value(hash);
      hash = 0;
      line_end = text.find('\n', line_end + 1);
    }
  };
  for_each_word(text, [&](Bytes word) {
    finish_lines_before(word.data() - text.data());
    hash = scramble(hash, Key().set(Packed::of_part(word, text)).hash);
  });
  finish_lines_before(text.size());
  if (!text.empty() && text.back() != '\n') {
    out.append_value(hash);
  }
  return out;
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
