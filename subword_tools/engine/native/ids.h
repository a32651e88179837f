// Looks pieces up, and reads lines of decimal ids into arrays. python/ids.py defines these.
#pragma once

#include <string>

#include "rewriter.h"
#include "word_table.h"

namespace subword {

class Lookup : public Rewriter {
 public:
  Lookup(Bytes table, std::string otherwise) : otherwise_(std::move(otherwise)) {
    text_.append(table);
    entries_.reserve(count_lines(table));
    for (Bytes rest = text_.bytes(); !rest.empty();) {
      Bytes value = take_until(rest, '\n');
      Key key(take_until(value, ' '));
      auto* entry = entries_.find(key);
      (entry ? *entry : entries_.insert(key, {})).value = Packed::of(value, false);
    }
  }

  void rewrite(Bytes text, const Dropout&, Buffer& out) const override {
    const char* seen = text.data();
    bool follows_entry = false;  // on this line
    auto copy_line_ends = [&](const char* end) {
      for (; seen != end; ++seen)
        if (*seen == '\n') out.append('\n'), follows_entry = false;
    };
    look_up_words(text, entries_, [&](Bytes word, const Key&, const auto* entry) {
      copy_line_ends(word.data());
      seen += word.size();
      if (entry && entry->value.bytes().empty()) return;
      if (std::exchange(follows_entry, true)) out.append(' ');
      entry ? entry->value.write(out) : out.append(otherwise_);
    });
    copy_line_ends(text.data() + text.size());
  }

 private:
  Buffer text_;  // the long entries point into it
  WordTable<Packed> entries_;
  std::string otherwise_;
};

// The number that one to eight digits spell. Neighbouring digits are joined in pairs, then fours,
// then eights, with one multiplication each. `padded` promises that eight bytes may be read.
inline uint32_t parse_id(Bytes digits, bool padded) {
  assert(!digits.empty() && digits.size() <= 8);
  uint64_t n = 0;
  if (padded) n = load<uint64_t>(digits.data());
  else digits.copy(reinterpret_cast<char*>(&n), 8);
  n <<= (64 - 8 * digits.size()) & 63;
  n = (n & 0x0F0F0F0F0F0F0F0F) * (10 << 8 | 1) >> 8;
  n = (n & 0x00FF00FF00FF00FF) * (100 << 16 | 1) >> 16;
  return (n & 0x0000FFFF0000FFFF) * (10000ull << 32 | 1) >> 32;
}

// Calls visit(id, word) for each word of the text.
template <class Visit>
void for_each_id(Bytes text, Visit visit) {
  const char* end = text.data() + text.size();
  for_each_word(text, [&](Bytes word) { visit(parse_id(word, end - word.data() >= 8), word); });
}

class IdLines {
 public:
  using Ids = std::vector<uint32_t>;

  IdLines(Bytes text, const Ids& before, const Ids& after, size_t most) {
    size_t lines = count_lines(text) + (!text.empty() && text.back() != '\n');
    ids_.reset(new uint32_t[(text.size() + 1) / 2 + lines * (before.size() + after.size()) + 1]);
    lengths_.reserve(lines);

    uint32_t *start = ids_.get(), *end = start + before.size();  // of this line's ids
    size_t line_end = text.find('\n');
    auto finish_line = [&] {
      end = std::copy(before.begin(), before.end(), start) + std::min(end - start - before.size(), most);
      end = std::copy(after.begin(), after.end(), end);
      lengths_.push_back(end - start);
      start = end, end += before.size();
      line_end = text.find('\n', line_end + 1);
    };
    for_each_id(text, [&](uint32_t id, Bytes word) {
      while (size_t(word.data() - text.data()) > line_end) finish_line();
      *end++ = id;
    });
    while (lengths_.size() < lines) finish_line();
    total_ = start - ids_.get();
  }

  size_t size() const { return lengths_.size(); }
  size_t total() const { return total_; }
  size_t count(uint32_t wanted) const { return std::count(&ids_[0], &ids_[total_], wanted); }

  Buffer ids(size_t width) const {
    if (width == 2) return packed<uint16_t>(ids_.get(), total_);
    return width == 4 ? packed<uint32_t>(ids_.get(), total_) : packed<uint64_t>(ids_.get(), total_);
  }

  Buffer lengths() const { return packed<uint32_t>(lengths_.data(), size()); }

  Buffer offsets(uint64_t first, uint64_t step) const {
    Buffer out(8 * size());
    for (uint32_t length : lengths_) out.append_value(std::exchange(first, first + step * length));
    return out;
  }

  Buffer text() const {
    Buffer out(5 * total_ + size());
    const uint32_t* id = ids_.get();
    for (uint32_t length : lengths_) {
      for (uint32_t i = 0; i < length; ++i) out.append_decimal(*id++), out.append(' ');
      out.truncate(out.size() - (length > 0));
      out.append('\n');
    }
    return out;
  }

 private:
  template <class Number>
  static Buffer packed(const uint32_t* numbers, size_t count) {
    Buffer out(count * sizeof(Number));
    std::copy_n(numbers, count, reinterpret_cast<Number*>(out.reserve(0)));
    out.advance(count * sizeof(Number));
    return out;
  }

  std::unique_ptr<uint32_t[]> ids_;
  Ids lengths_;
  size_t total_;
};

}  // namespace subword
