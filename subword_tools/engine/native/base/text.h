// Loops over text: lines, characters, and where words start and end.
#pragma once

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include <utility>

#include "buffer.h"

namespace subword {

inline bool is_delimiter(char c) { return c == ' ' || c == '\n' || c == '\r'; }
inline bool continues_character(char c) { return (c & 0xC0) == 0x80; }

// Returns where the character that starts at `at` ends.
inline size_t character_end(Bytes text, size_t at) {
  do {
    ++at;
  } while (at < text.size() && continues_character(text[at]));
  return at;
}

// Removes and returns the start of `text`, up to the first `stop`, which is dropped.
inline Bytes take_until(Bytes& text, char stop) {
  Bytes head = text.substr(0, text.find(stop));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

// Removes and returns whole lines from the start of `text`: more than `bytes`, if it has so many.
inline Bytes take_lines(Bytes& text, size_t bytes) {
  size_t line_feed = text.find('\n', bytes);
  Bytes lines = line_feed == Bytes::npos ? text : text.substr(0, line_feed + 1);
  text.remove_prefix(lines.size());
  return lines;
}

// Returns the number of LFs in the text.
inline size_t count_lines(Bytes text) {
  size_t lines = 0;
  size_t at = 0;
  for (; at + 240 <= text.size(); at += 240) {
    // Adding booleans into one byte, with no branch, lets the compiler add sixteen at once.
    uint8_t some = 0;
    for (size_t i = 0; i < 240; ++i) {
      some += text[at + i] == '\n';
    }
    lines += some;
  }
  return lines + std::count(text.begin() + at, text.end(), '\n');
}

// Returns a set that holds i if byte i of these 64 is one of kWanted.
template <char... kWanted>
Bits find_bytes(const char* bytes) {
  Bits mask = 0;
#if defined(__SSE2__)
  for (int i = 0; i < 64; i += 16) {
    __m128i some = load<__m128i>(bytes + i);
    __m128i matches = (_mm_cmpeq_epi8(some, _mm_set1_epi8(kWanted)) | ...);
    mask |= uint64_t(_mm_movemask_epi8(matches)) << i;
  }
#elif defined(__aarch64__)
  for (int i = 0; i < 64; i += 8) {
    uint8x8_t some = load<uint8x8_t>(bytes + i);
    uint8x8_t bits = (vceq_u8(some, vdup_n_u8(kWanted)) | ...) & vcreate_u8(0x8040201008040201);
    mask |= uint64_t(vaddv_u8(bits)) << i;
  }
#else
  for (int i = 0; i < 64; ++i) {
    bool matches = ((bytes[i] == kWanted) || ...);
    mask |= uint64_t(matches) << i;  // without a branch, like the vector forms
  }
#endif
  return mask;
}

inline Bits find_delimiters(const char* bytes) { return find_bytes<' ', '\n', '\r'>(bytes); }

// Calls visit(bytes, at) on each 64 bytes of the text. The last are filled up with LF.
template <class Visit>
void for_each_64(Bytes text, Visit visit) {
  for (size_t at = 0; at <= text.size(); at += 64) {
    bool last = at + 64 > text.size();
    char padded[64];
    if (last) {
      size_t copied = text.copy(padded, 64, at);
      std::fill(padded + copied, padded + 64, '\n');
    }
    visit(last ? padded : &text[at], at);
  }
}

// Calls visit(line) for each line, with its LF if it has one.
template <class Visit>
void for_each_line(Bytes text, Visit visit) {
  size_t start = 0;
  for_each_64(text, [&](const char* bytes, size_t at) {
    for (Bits ends = find_bytes<'\n'>(bytes); ends && start < text.size();
         ends = without_lowest(ends)) {
      size_t end = std::min(at + lowest(ends) + 1, text.size());
      visit(text.substr(start, end - start));
      start = end;
    }
  });
}

// Writes `base` plus each number of the set to `places`, which has room for 64, and returns how
// many there were. It goes eight at a time, and may write some beyond the last, because a loop that
// stopped just there would be mispredicted every time.
HOT size_t list_places(Bits bits, size_t base, size_t* places) {
  size_t count = count_bits(bits);
  for (size_t first = 0; first < count; first += 8) {
    for (size_t i = 0; i < 8; ++i) {
      places[first + i] = base + lowest(bits | only(63));
      bits = without_lowest(bits);
    }
  }
  return count;
}

constexpr size_t kBatch = 256;  // words

// Calls visit(edges, count) on batches of at most kBatch words. Word i of a batch is the text from
// edges[2 * i] up to edges[2 * i + 1].
template <class Visit>
void for_each_batch(Bytes text, Visit visit) {
  size_t edges[2 * kBatch];
  size_t found = 0;
  Bits after_delimiter = 1;  // 1 if a delimiter, or nothing, stands before these 64 bytes
  for_each_64(text, [&](const char* bytes, size_t at) {
    Bits delimiters = find_delimiters(bytes);
    Bits unlike_previous_byte = delimiters ^ ((delimiters << 1) | after_delimiter);
    after_delimiter = delimiters >> 63;
    found += list_places(unlike_previous_byte, at, edges + found);
    if (at + 64 > text.size() || found + 64 > 2 * kBatch) {
      visit(edges, found / 2);
      if (found % 2) {
        edges[0] = edges[found - 1];  // a word that goes on in the next batch
      }
      found %= 2;
    }
  });
}

// Calls visit(word) for each word of the text.
template <class Visit>
void for_each_word(Bytes text, Visit visit) {
  for_each_batch(text, [&](const size_t* edges, size_t count) {
    for (size_t i = 0; i < 2 * count; i += 2) {
      visit(Bytes(&text[edges[i]], edges[i + 1] - edges[i]));
    }
  });
}

}  // namespace subword
