// The word cache: it runs another rewriter once for each distinct word.
#pragma once

#include <optional>
#include <stdexcept>

#include "rewriter.h"
#include "word_cache.h"

namespace subword {

// Rewrites text by copying each word's finished output from a cache. Only new words go to `inner`.
class Cached : public Rewriter {
 public:
  Cached(std::shared_ptr<Rewriter> inner, size_t most_words, bool inner_takes_text)
      : inner_(std::move(inner)), cache_(most_words), inner_takes_text_(inner_takes_text) {}

  // Rewrites a few lines at a time, so that their output stays in the processor's cache.
  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    bool is_worth_caching = true;
    while (!text.empty()) {
      size_t line_end = text.find('\n', kBytesAtOnce);
      Bytes lines = line_end == Bytes::npos ? text : text.substr(0, line_end + 1);
      if (is_worth_caching) {
        bool nearly_all_were_new = rewrite_lines(lines, out);
        // If words do not repeat, the cache only costs time. The next call tries it again.
        is_worth_caching = !(nearly_all_were_new && inner_takes_text_ && cache_.has_been_full());
      } else {
        inner_->rewrite(lines, {}, out);
      }
      text.remove_prefix(lines.size());
    }
  }

 private:
  static constexpr size_t kBytesAtOnce = 1 << 16;

  // A place in the output where the result for a new word is still missing.
  struct Hole {
    size_t at;    // the offset in the output
    size_t word;  // the number of the new word that belongs there
  };

  // Writes the result for each known word, and leaves a hole for each new one. The inner rewriter
  // then gets all the new words together, and its results fill the holes. Returns whether over
  // nine in ten words were new and distinct.
  bool rewrite_lines(Bytes text, Buffer& out) const {
    WordCache::Table table = cache_.table();
    std::optional<WordTable<Packed>> new_words;
    std::vector<Hole> holes;
    Gaps gaps(text);
    size_t words = 0;
    look_up_words(text, *table, [&](Bytes word, const Key& key, const SharedTable::Entry* entry) {
      gaps.copy_up_to(word, out);
      ++words;
      if (entry) {
        entry->value.write(out);
        return;
      }
      if (!new_words) {
        new_words.emplace();
        new_words->reserve(std::min(text.size(), kBytesAtOnce) / 64);
      }
      entry = new_words->find(key);
      if (!entry) {
        entry = &new_words->insert(key, {});
      }
      holes.push_back({out.size(), size_t(entry - new_words->begin())});
    });
    gaps.copy_rest(out);
    if (holes.empty()) {
      return false;
    }

    Buffer results = work_out(*new_words);
    fill(holes, *new_words, out);
    cache_.add(table, *new_words);
    return 10 * new_words->size() > 9 * words;
  }

  // Runs the inner rewriter on the words, and stores each word's result in its entry. Results too
  // long to fit in an entry point into the returned buffer, so the caller must keep that alive.
  Buffer work_out(WordTable<Packed>& words) const {
    Buffer lines(16 * words.size());
    Buffer results(32 * words.size());
    for (const auto& entry : words) {
      entry.word.write(lines);
      lines.append('\n');
    }
    inner_->rewrite(lines.bytes(), {}, results);
    Bytes rest = results.bytes();
    for (auto& entry : words) {
      if (rest.empty()) {
        throw std::logic_error("a rewriter lost a line");
      }
      entry.value = Packed::of(take_until(rest, '\n'), true);
    }
    return results;
  }

  // Inserts each hole's result into the output. It goes from the last hole to the first, so that
  // each part of the output moves only once.
  static void fill(const std::vector<Hole>& holes, const WordTable<Packed>& words, Buffer& out) {
    size_t shift = 0;         // how far the part after the current hole moves
    size_t end = out.size();  // of that part
    for (Hole hole : holes) {
      shift += words[hole.word].value.bytes().size();
    }
    char* output = out.reserve(shift) - end;
    out.advance(shift);
    for (auto hole = holes.rbegin(); hole != holes.rend(); ++hole) {
      std::memmove(output + hole->at + shift, output + hole->at, end - hole->at);
      Bytes value = words[hole->word].value.bytes();
      shift -= value.size();
      value.copy(output + hole->at + shift, value.size());
      end = hole->at;
    }
  }

  std::shared_ptr<Rewriter> inner_;
  mutable WordCache cache_;
  bool inner_takes_text_;  // it can also rewrite running text, just as this class would
};

}  // namespace subword
