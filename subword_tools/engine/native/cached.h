// The word cache: it runs another rewriter once for each distinct word.
#pragma once

#include <optional>
#include <stdexcept>

#include "rewriter.h"
#include "shared_table.h"
#include "system.h"

namespace subword {

// The cache holds each word's finished output, so that a word seen before costs one copy.
class Cached : public Rewriter {
 public:
  Cached(std::shared_ptr<Rewriter> inner, size_t most_words)
      : inner_(std::move(inner)), largest_(only(highest(std::max<size_t>(most_words, 2)))) {
    table_ = std::make_shared<SharedTable>(std::min(kSmallest, largest_));
  }

  // It works on a few lines at a time, so that their draft stays in the processor's cache.
  void rewrite(Bytes text, const Dropout&, Buffer& out) const override {
    while (!text.empty()) {
      size_t line_end = text.find('\n', kBytesAtOnce);
      Bytes lines = line_end == Bytes::npos ? text : text.substr(0, line_end + 1);
      rewrite_lines(lines, out);
      text.remove_prefix(lines.size());
    }
  }

 private:
  static constexpr size_t kSmallest = 1 << 8, kGrowth = 8, kBytesAtOnce = 1 << 16;

  struct Hole {
    size_t at, word;  // a place in the draft, and the number of the new word that belongs there
  };

  // New words are left as holes in a draft, so that the inner rewriter gets them all together.
  void rewrite_lines(Bytes text, Buffer& out) const {
    std::shared_ptr<SharedTable> table = current_table();
    std::optional<WordTable<Packed>> new_words;
    std::vector<Hole> holes;
    Gaps gaps(text);
    look_up_words(text, *table, [&](Bytes word, const Key& key, const SharedTable::Entry* entry) {
      gaps.copy_up_to(word, out);
      if (entry) return entry->value.write(out);
      if (!new_words) new_words.emplace().reserve(std::min(text.size(), kBytesAtOnce) / 64);
      if (!(entry = new_words->find(key))) entry = &new_words->insert(key, {});
      holes.push_back({out.size(), size_t(entry - new_words->begin())});
    });
    gaps.copy_rest(out);
    if (holes.empty()) return;

    Buffer results = work_out(*new_words);
    fill(holes, *new_words, out);
    if (!table->add(new_words->begin(), new_words->size())) replace(table);
  }

  // Gives each word its value. The long values point into the buffer that is returned.
  Buffer work_out(WordTable<Packed>& words) const {
    Buffer lines(16 * words.size()), results(32 * words.size());
    for (const auto& entry : words) entry.word.write(lines), lines.append('\n');
    inner_->rewrite(lines.bytes(), {}, results);
    Bytes rest = results.bytes();
    for (auto& entry : words) {
      if (rest.empty()) throw std::logic_error("a rewriter lost a line");
      entry.value = Packed::of(take_until(rest, '\n'), true);
    }
    return results;
  }

  static void fill(const std::vector<Hole>& holes, const WordTable<Packed>& words, Buffer& out) {
    size_t start = holes[0].at, copied = 0;
    Buffer draft(out.size() - start);
    draft.append(out.bytes().substr(start));
    out.truncate(start);
    for (Hole hole : holes) {
      out.append(draft.bytes().substr(copied, hole.at - start - copied));
      words[hole.word].value.write(out);
      copied = hole.at - start;
    }
    out.append(draft.bytes().substr(copied));
  }

  // A full table gives way to a larger one. At the largest size, the new one starts with the
  // earliest words only, which are mostly the frequent ones. Other threads go on reading the old
  // table meanwhile, and the last of them frees it.
  void replace(const std::shared_ptr<SharedTable>& full) const {
    if (replacing_.exchange(true)) return;
    if (full == current_table()) {
      size_t capacity = std::min(full->capacity() * kGrowth, largest_);
      auto fresh = std::make_shared<SharedTable>(capacity);
      full->copy_first(capacity / 4, *fresh);
      std::lock_guard held(brief_lock());
      table_.swap(fresh);
    }
    replacing_ = false;
  }

  std::shared_ptr<SharedTable> current_table() const {
    std::lock_guard held(brief_lock());
    return table_;
  }

  std::shared_ptr<Rewriter> inner_;
  size_t largest_;
  mutable std::shared_ptr<SharedTable> table_;
  mutable std::atomic<bool> replacing_{false};
};

}  // namespace subword
