// The word cache: it runs another rewriter once for each distinct word.
#pragma once

#include <optional>
#include <stdexcept>

#include "rewriter.h"
#include "word_cache.h"

namespace subword {

// The cache holds each word's finished output, so that a word seen before costs one copy.
class Cached : public Rewriter {
 public:
  Cached(std::shared_ptr<Rewriter> inner, size_t most_words)
      : inner_(std::move(inner)), cache_(most_words) {}

  // It works on a few lines at a time, so that their output stays in the processor's cache.
  void rewrite(Bytes text, const Dropout&, Buffer& out) const override {
    while (!text.empty()) {
      size_t line_end = text.find('\n', kBytesAtOnce);
      Bytes lines = line_end == Bytes::npos ? text : text.substr(0, line_end + 1);
      rewrite_lines(lines, out);
      text.remove_prefix(lines.size());
    }
  }

 private:
  static constexpr size_t kBytesAtOnce = 1 << 16;

  struct Hole {
    size_t at, word;  // a place in the output, and the number of the new word that belongs there
  };

  // New words are left as holes in the output, so that the inner rewriter gets them all together.
  void rewrite_lines(Bytes text, Buffer& out) const {
    WordCache::Table table = cache_.table();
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
    cache_.add(table, *new_words);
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

  // From the last hole to the first, so that each part of the output moves only once.
  static void fill(const std::vector<Hole>& holes, const WordTable<Packed>& words, Buffer& out) {
    size_t shift = 0, end = out.size();
    for (Hole hole : holes) shift += words[hole.word].value.bytes().size();
    char* output = out.reserve(shift) - end;
    out.advance(shift);
    for (auto hole = holes.rbegin(); hole != holes.rend(); end = hole++->at) {
      std::memmove(output + hole->at + shift, output + hole->at, end - hole->at);
      Bytes value = words[hole->word].value.bytes();
      shift -= value.size();
      value.copy(output + hole->at + shift, value.size());
    }
  }

  std::shared_ptr<Rewriter> inner_;
  mutable WordCache cache_;
};

}  // namespace subword
