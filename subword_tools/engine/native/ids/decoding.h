// Finds the pieces that ids stand for. Lookup takes a file's decimal ids, and
// python/ids/piece_lookup.py defines it. PiecesById takes numbers, for the Decoder in
// bindings/line_calls.h.
#pragma once

#include <map>
#include <string>

#include "../spelling/restoring.h"
#include "../stages/rewriter.h"
#include "../tables/word_table.h"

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

  // Works out the text of each id that stands for the same text wherever it occurs.
  void fix_texts(const Restorer& restorer) {
    std::vector<size_t> ends(dense_.size(), Bytes::npos);
    bool has_any = false;
    for (size_t id = 0; id < dense_.size(); ++id) {
      Bytes piece = dense_[id].bytes();
      bool has_text = !piece.empty() && restorer.append_fixed_text(piece, fixed_text_);
      if (has_text || dense_[id] == Packed{}) {
        ends[id] = fixed_text_.size();
      }
      has_any = has_any || has_text;
    }
    size_t start = 0;
    for (size_t id = 0; has_any && id < dense_.size(); ++id) {
      texts_.push_back(kNoPiece);
      if (ends[id] != Bytes::npos) {
        texts_.back() = Packed::of(fixed_text_.bytes().substr(start, ends[id] - start), false);
        start = ends[id];
      }
    }
  }

  // Appends the id's fixed text, or returns false if it has none.
  HOT bool append_text(uint64_t id, Buffer& out) const {
    if (id >= texts_.size() || texts_[id] == kNoPiece) {
      return false;
    }
    texts_[id].write(out);
    return true;
  }

 private:
  static constexpr Packed kNoPiece = {1, 0};  // it has no size, yet is not all zeros

  Buffer text_;  // the long pieces point into it
  std::vector<Packed> dense_;
  std::map<int64_t, Packed> others_;
  Buffer fixed_text_;          // the long texts point into it
  std::vector<Packed> texts_;  // by id
};

}  // namespace subword
