// Loops over raw text: lines, characters, and where words start and end.
#pragma once

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are packed as little-endian");

using Bytes = std::string_view;

// The same constants as in marks.py, which explains them.
constexpr Bytes kEndOfWord = "</w>";
constexpr char kCut = '\xff', kKeep = '\xfe';

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

inline bool is_delimiter(char c) { return c == ' ' || c == '\n' || c == '\r'; }
inline bool continues_character(char c) { return (c & 0xC0) == 0x80; }

// Where the character that starts at `at` ends.
inline size_t character_end(Bytes text, size_t at) {
  do ++at;
  while (at < text.size() && continues_character(text[at]));
  return at;
}

// Removes and returns the start of `text`, up to the first `stop`, which is dropped.
inline Bytes take_until(Bytes& text, char stop) {
  Bytes head = text.substr(0, text.find(stop));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

inline size_t count_lines(Bytes text) {
  size_t lines = 0, at = 0;
  for (; at + 240 <= text.size(); at += 240) {
    uint8_t some = 0;  // a one-byte sum lets the compiler add sixteen bytes at once
    for (size_t i = 0; i < 240; ++i) some += text[at + i] == '\n';
    lines += some;
  }
  return lines + std::count(text.begin() + at, text.end(), '\n');
}

// UTF-8 as a state machine with no branches. A state is a shift: the row of a byte holds, at each
// state's shift, the state that follows. Steps that are not listed lead to kBad.
namespace utf8 {
enum State { kBad = 0, kWhole = 6, kNeed1 = 12, kNeed2 = 18, kNeed3 = 24,
             kAfterE0 = 30, kAfterED = 36, kAfterF0 = 42, kAfterF4 = 48 };
struct Step { State from; int first, last; State to; };
constexpr Step kSteps[] = {
    {kWhole, 0x00, 0x7F, kWhole},   {kWhole, 0xC2, 0xDF, kNeed1},   {kWhole, 0xE0, 0xE0, kAfterE0},
    {kWhole, 0xE1, 0xEC, kNeed2},   {kWhole, 0xED, 0xED, kAfterED}, {kWhole, 0xEE, 0xEF, kNeed2},
    {kWhole, 0xF0, 0xF0, kAfterF0}, {kWhole, 0xF1, 0xF3, kNeed3},   {kWhole, 0xF4, 0xF4, kAfterF4},
    {kNeed1, 0x80, 0xBF, kWhole},   {kNeed2, 0x80, 0xBF, kNeed1},   {kNeed3, 0x80, 0xBF, kNeed2},
    {kAfterE0, 0xA0, 0xBF, kNeed1}, {kAfterED, 0x80, 0x9F, kNeed1}, {kAfterF0, 0x90, 0xBF, kNeed2},
    {kAfterF4, 0x80, 0x8F, kNeed2}};
constexpr auto kRows = [] {
  std::array<uint64_t, 256> rows{};
  for (Step step : kSteps)
    for (int c = step.first; c <= step.last; ++c) rows[c] |= uint64_t(step.to) << step.from;
  return rows;
}();
}  // namespace utf8

inline bool is_utf8(Bytes text) {
  uint64_t state = utf8::kWhole;
  auto step = [&](char c) { state = utf8::kRows[uint8_t(c)] >> (state & 63); };
  size_t at = 0;
  for (; at + 32 <= text.size(); at += 32) {
    uint64_t bits = 0;
    for (int i = 0; i < 32; i += 8) bits |= load<uint64_t>(&text[at + i]);
    if (bits & 0x8080808080808080) {
#pragma GCC unroll 32
      for (int i = 0; i < 32; ++i) step(text[at + i]);
    } else {
      step(' ');  // one ASCII character does what 32 do
    }
  }
  for (; at < text.size(); ++at) step(text[at]);
  return (state & 63) == utf8::kWhole;
}

// Bit i tells whether byte i of these 64 is a delimiter.
inline uint64_t delimiter_mask(const char* bytes) {
  uint64_t mask = 0;
#if defined(__SSE2__)
  for (int i = 0; i < 64; i += 16) {
    __m128i some = load<__m128i>(bytes + i);
    auto is = [&](char c) { return _mm_cmpeq_epi8(some, _mm_set1_epi8(c)); };
    mask |= uint64_t(_mm_movemask_epi8(is(' ') | is('\n') | is('\r'))) << i;
  }
#elif defined(__aarch64__)
  for (int i = 0; i < 64; i += 8) {
    uint8x8_t some = load<uint8x8_t>(bytes + i);
    auto is = [&](char c) { return vceq_u8(some, vdup_n_u8(c)); };
    uint8x8_t bits = (is(' ') | is('\n') | is('\r')) & vcreate_u8(0x8040201008040201);
    mask |= uint64_t(vaddv_u8(bits)) << i;
  }
#else
  for (int i = 0; i < 64; ++i) mask |= uint64_t(is_delimiter(bytes[i])) << i;
#endif
  return mask;
}

constexpr size_t kBatch = 256;  // words

// Calls visit(edges, count) on batches of at most kBatch words. Word i of a batch is the text from
// edges[2 * i] up to edges[2 * i + 1].
template <class Visit>
void for_each_batch(Bytes text, Visit visit) {
  size_t edges[2 * kBatch], found = 0;
  uint64_t after_delimiter = 1;
  for (size_t at = 0; at <= text.size(); at += 64) {
    bool last = at + 64 > text.size();
    char padded[64];
    if (last) std::fill(padded + text.copy(padded, 64, at), padded + 64, ' ');
    uint64_t mask = delimiter_mask(last ? padded : &text[at]);
    uint64_t changes = mask ^ (mask << 1 | after_delimiter);
    after_delimiter = mask >> 63;
    for (; changes; changes &= changes - 1) edges[found++] = at + __builtin_ctzll(changes);
    if (last || found + 64 > 2 * kBatch) {
      visit(edges, found / 2);
      if (found % 2) edges[0] = edges[found - 1];  // a word that goes on in the next batch
      found %= 2;
    }
  }
}

// Text being written. It always has kSlack bytes to spare, so that short copies can be of one size.
class Output {
 public:
  static constexpr size_t kSlack = 32;

  explicit Output(size_t expected = 0) { grow(expected); }
  Bytes bytes() const { return {data_.get(), size()}; }
  size_t size() const { return end_ - data_.get(); }
  void clear() { end_ = data_.get(); }

  // Makes room for `count` bytes and returns where they go; advance() then keeps some of them.
  char* reserve(size_t count) {
    if (limit_ - end_ < ptrdiff_t(count)) grow(2 * size() + count);
    return end_;
  }
  void advance(size_t count) { end_ += count; }
  void append(char c) { *reserve(1) = c, advance(1); }
  void append(Bytes text) { advance(text.copy(reserve(text.size()), text.size())); }

 private:
  [[gnu::noinline]] void grow(size_t capacity) {
    std::unique_ptr<char[]> larger(new char[capacity + kSlack]);
    end_ = std::copy(data_.get(), end_, larger.get());
    data_ = std::move(larger);
    limit_ = data_.get() + capacity;
  }

  std::unique_ptr<char[]> data_;
  char *end_ = nullptr, *limit_ = nullptr;
};

// Deletes each separator that ends a word, and one space after it.
inline Output remove_separator(Bytes text, Bytes separator) {
  Output out(text.size());
  size_t copied = 0;
  for (size_t at = 0; !separator.empty() && (at = text.find(separator, at)) != Bytes::npos;) {
    size_t end = at + separator.size();
    if (end < text.size() && !is_delimiter(text[end])) {
      ++at;
      continue;
    }
    out.append(text.substr(copied, at - copied));
    at = copied = end + (end < text.size() && text[end] == ' ');
  }
  out.append(text.substr(copied));
  return out;
}
