// Looks pieces up, and reads lines of decimal ids into arrays. python/ids.py defines these.
#pragma once

#include <map>
#include <string>

#include "rewriter.h"
#include "word_table.h"

namespace subword {

// Replaces each word by its entry, or by `otherwise`. An empty entry drops the word.
class Lookup : public Rewriter {
 public:
  // Each line of the table is a word, one space, and its entry.
  Lookup(Bytes table, std::string otherwise) : otherwise_(std::move(otherwise)) {
    text_.append(table);
    entries_.reserve(count_lines(table));
    for (Bytes rest = text_.bytes(); !rest.empty();) {
      Bytes value = take_until(rest, '\n');
      Key key(take_until(value, ' '));
      auto* entry = entries_.find(key);
      if (!entry) {
        entry = &entries_.insert(key, {});
      }
      entry->value = Packed::of(value, false);
    }
  }

  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    const char* seen = text.data();
    bool follows_entry = false;  // on this line
    auto copy_line_ends = [&](const char* end) {
      for (; seen != end; ++seen) {
        if (*seen == '\n') {
          out.append('\n');
          follows_entry = false;
        }
      }
    };
    look_up_words(text, entries_, [&](Bytes word, const Key&, const auto* entry) {
      copy_line_ends(word.data());
      seen += word.size();
      if (entry && entry->value.bytes().empty()) {
        return;
      }
      if (follows_entry) {
        out.append(' ');
      }
      follows_entry = true;
      if (entry) {
        entry->value.write(out);
      } else {
        out.append(otherwise_);
      }
    });
    copy_line_ends(text.data() + text.size());
  }

 private:
  Buffer text_;  // the long entries point into it
  WordTable<Packed> entries_;
  std::string otherwise_;
};

// Holds the piece of each id. The ids may have gaps, and one may be negative.
class PiecesById {
 public:
  // Each line of the table is an id, one space, and its piece.
  explicit PiecesById(Bytes table) {
    text_.append(table);
    size_t dense_ids = 2 * count_lines(table);
    dense_.resize(dense_ids, kNoPiece);
    for (Bytes rest = text_.bytes(); !rest.empty();) {
      Bytes piece = take_until(rest, '\n');
      Bytes digits = take_until(piece, ' ');
      int64_t id = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), id);
      Packed& place = uint64_t(id) < dense_ids ? dense_[id] : others_[id];
      place = Packed::of(piece, false);
    }
  }

  // Appends the id's piece and a space, or nothing if the piece is empty. Returns false if the
  // number is no id.
  HOT bool append_piece(int64_t id, Buffer& out) const {
    const Packed* piece = &kNoPiece;
    if (uint64_t(id) < dense_.size()) {
      piece = &dense_[id];
    } else if (auto found = others_.find(id); found != others_.end()) {
      piece = &found->second;
    }
    if (*piece == kNoPiece) {
      return false;
    }
    if (!piece->bytes().empty()) {
      piece->write(out);
      out.append(' ');
    }
    return true;
  }

 private:
  static constexpr Packed kNoPiece = {1, 0};  // it has no size, yet is not all zeros

  Buffer text_;  // the long pieces point into it
  std::vector<Packed> dense_;
  std::map<int64_t, Packed> others_;
};

// Returns the decimal number at the start of eight bytes of text. It ends at the first delimiter,
// or after all eight. Neighbouring digits are joined in pairs, then fours, then eights, with one
// multiplication each.
inline uint32_t parse_id(uint64_t bytes) {
  Bits delimiters = ~bytes & 0x1010101010101010;  // every digit has this bit, and no delimiter does
  // Shifting drops all that follows the number, and puts zeros before it.
  uint64_t digits = bytes << (delimiters ? 64 - lowest(delimiters) / 8 * 8 : 0);
  uint64_t pairs = ((digits & 0x0F0F0F0F0F0F0F0F) * ((10 << 8) | 1)) >> 8;
  uint64_t fours = ((pairs & 0x00FF00FF00FF00FF) * ((100 << 16) | 1)) >> 16;
  return ((fours & 0x0000FFFF0000FFFF) * ((10000ull << 32) | 1)) >> 32;
}

// Parses the text's decimal ids into the array `ids`, and returns a pointer just past the last.
// After each line it calls end_line(that pointer so far), which returns where the next id goes.
template <class EndLine>
uint32_t* parse_ids(Bytes text, uint32_t* ids, EndLine end_line) {
  Bits after_delimiter = 1;  // 1 if a delimiter, or nothing, stands before these 64 bytes
  for_each_64(text, [&](const char* bytes, size_t at) {
    Bits delimiters = find_delimiters(bytes);
    Bits line_ends = find_bytes<'\n'>(bytes);
    Bits starts = ~delimiters & ((delimiters << 1) | after_delimiter);
    after_delimiter = delimiters >> 63;
    char padded[72] = {};  // an id may run on past the 64 bytes
    if (at + sizeof padded > text.size()) {
      text.copy(padded, sizeof padded, at);
      bytes = padded;
    }
    if (at + 64 > text.size()) {
      line_ends &= below(text.size() - at);
    }
    uint32_t* end = ids;
    for (;; line_ends = without_lowest(line_ends)) {
      Bits in_line = line_ends ? below(lowest(line_ends)) : ~Bits(0);
      for (Bits rest = starts & in_line; rest; rest = without_lowest(rest)) {
        *end++ = parse_id(load<uint64_t>(bytes + lowest(rest)));
      }
      if (!line_ends) {
        break;
      }
      starts &= ~in_line;
      end = end_line(end);
    }
    ids = end;
  });
  bool has_unfinished_line = !text.empty() && text.back() != '\n';
  return has_unfinished_line ? end_line(ids) : ids;
}

// Returns all the ids of the text, whatever lines they are on.
inline std::vector<uint32_t> list_ids(Bytes text) {
  std::vector<uint32_t> ids((text.size() + 1) / 2);
  uint32_t* end = parse_ids(text, ids.data(), [](uint32_t* line_end) { return line_end; });
  ids.resize(end - ids.data());
  return ids;
}

// Holds the ids of some lines. Each line is cut to `most` ids, and put between `before` and
// `after`.
class IdLines {
 public:
  using Ids = std::vector<uint32_t>;

  IdLines(Bytes text, const Ids& before, const Ids& after, size_t most) {
    // Allow for two lines more than there are LFs: the last line may lack its LF, and after each
    // line room is set aside for the next line's `before`.
    size_t lines = count_lines(text) + 2;
    ids_.reset(new uint32_t[(text.size() + 1) / 2 + lines * (before.size() + after.size())]);
    lengths_.reserve(lines);
    uint32_t* start = ids_.get();  // of the line
    parse_ids(text, start + before.size(), [&](uint32_t* end) {
      size_t kept = std::min(end - start - before.size(), most);
      uint32_t* first_id = std::copy(before.begin(), before.end(), start);
      end = std::copy(after.begin(), after.end(), first_id + kept);
      lengths_.push_back(end - start);
      start = end;
      return start + before.size();
    });
    total_ = start - ids_.get();
  }

  size_t size() const { return lengths_.size(); }
  size_t total() const { return total_; }
  size_t count(uint32_t wanted) const { return std::count(&ids_[0], &ids_[total_], wanted); }

  // Returns all the ids, in `width` bytes each.
  Buffer ids(size_t width) const {
    if (width == 2) {
      return packed<uint16_t>(ids_.get(), total_);
    }
    if (width == 4) {
      return packed<uint32_t>(ids_.get(), total_);
    }
    return packed<uint64_t>(ids_.get(), total_);
  }

  // Returns the number of ids on each line, in four bytes each.
  Buffer lengths() const { return packed<uint32_t>(lengths_.data(), size()); }

  // Returns where each line starts, in eight bytes each. The first line starts at `first`, and each
  // id adds `step` to the offset.
  Buffer offsets(uint64_t first, uint64_t step) const {
    Buffer out(8 * size());
    uint64_t offset = first;
    for (uint32_t length : lengths_) {
      out.append_value(offset);
      offset += step * length;
    }
    return out;
  }

  // Returns the lines as decimal ids with spaces between them.
  Buffer text() const {
    Buffer out(5 * total_ + size());
    const uint32_t* id = ids_.get();
    for (uint32_t length : lengths_) {
      for (uint32_t i = 0; i < length; ++i) {
        out.append_decimal(*id++);
        out.append(' ');
      }
      if (length > 0) {
        out.truncate(out.size() - 1);  // the space after the last id
      }
      out.append('\n');
    }
    return out;
  }

 private:
  // Returns the numbers as an array of the type Number.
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
