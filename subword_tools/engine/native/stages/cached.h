// Runs a step of segmenting only once for each distinct word, and copies the remembered result
// whenever that word comes again.
#pragma once

#include "../tables/new_words.h"
#include "../tables/word_cache.h"
#include "rewriter.h"

namespace subword {

// Rewrites text by copying each word's finished output from a cache. Only new words go to `inner`.
// `Form` is what `inner` writes, and so what this writes too: AsText or PackedIds.
template <class Form>
class Cached : public Rewriter {
 public:
  Cached(std::shared_ptr<Rewriter> inner, size_t most_words, bool inner_takes_text, Form form = {})
      : inner_(std::move(inner)),
        cache_(most_words),
        inner_takes_text_(inner_takes_text),
        form_(form) {}

  // Rewrites a few lines at a time, so that their output stays in the processor's cache.
  void rewrite(Bytes text, const Draws&, Buffer& out) const override {
    bool is_worth_caching = true;
    while (!text.empty()) {
      Bytes lines = take_lines(text, kBytesAtOnce);
      if (is_worth_caching) {
        bool nearly_all_were_new = rewrite_lines(lines, out);
        // If words do not repeat, the cache only costs time. The next call tries it again.
        is_worth_caching = !(nearly_all_were_new && inner_takes_text_ && cache_.has_been_full());
      } else {
        inner_->rewrite(lines, {}, out);
      }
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
    NewWords new_words(text);
    List<Hole> holes;
    Gaps gaps(text, form_);
    size_t words = 0;
    for_each_batch(text, [&](const size_t* edges, size_t count) {
      Batch batch(text, edges, count, *table);
      for (size_t i = 0; i < count;) {
        gaps.copy_up_to(batch.word(i), out);
        if (const auto* entry = table->find(batch.keys[i], batch.guesses[i])) {
          entry->value.write(out);
        } else {
          holes.push_back({out.size(), new_words.number_of(batch.keys[i])});
        }
        i = write_usual_words(batch, i + 1, count, *table, out);
        gaps.skip_past(batch.word(i - 1));
      }
      words += count;
    });
    gaps.copy_rest(out);
    if (new_words.size() == 0) {
      return false;
    }

    Buffer results(32 * new_words.size());
    inner_->rewrite(one_a_line(new_words).bytes(), {}, results);
    new_words.set_results(results, form_);
    fill(holes, new_words, out);
    cache_.add(table, new_words);
    return 10 * new_words.size() > 9 * words;
  }

  // Writes the batch's words from `first` on, as long as they are usual, and returns where it
  // stopped. A usual word follows a gap of one byte, was guessed right, and has a short result.
  // Nearly all words are, so they have this loop of their own, which keeps everything in registers.
  HOT size_t write_usual_words(const Batch& batch, size_t first, size_t count,
                               const SharedTable& table, Buffer& out) const {
    const SharedTable::Entry* entries = table.entries();
    const char* text = batch.text;
    const size_t* edges = batch.edges;
    const Form form = form_;
    char* start = out.reserve((count - first) * (kShortGapRoom + Packed::kInline));
    char* end = start;
    size_t i = first;
    for (; i < count; ++i) {
      const SharedTable::Entry& entry = entries[batch.guesses[i]];
      size_t gap_start = edges[2 * i - 1];
      bool gap_is_short = edges[2 * i] == gap_start + 1;
      if (!gap_is_short || !(entry.word == batch.keys[i].word) || entry.value.is_long()) {
        break;
      }
      size_t size = entry.value.bytes().size();
      end = form.write_short_gap(text[gap_start], end);
      std::memcpy(end, &entry.value, sizeof entry.value);
      end += size;
    }
    out.advance(end - start);
    return i;
  }

  static Buffer one_a_line(const NewWords& words) {
    Buffer lines(16 * words.size());
    for (const auto& entry : words) {
      entry.word.write(lines);
      lines.append('\n');
    }
    return lines;
  }

  // Inserts each hole's result into the output. It goes from the last hole to the first, so that
  // each part of the output moves only once.
  static void fill(const List<Hole>& holes, const NewWords& words, Buffer& out) {
    size_t shift = 0;         // how far the part after the current hole moves
    size_t end = out.size();  // of that part
    for (Hole hole : holes) {
      shift += words.result(hole.word).bytes().size();
    }
    char* output = out.reserve(shift) - end;
    out.advance(shift);
    for (size_t i = holes.size(); i--;) {
      Hole hole = holes[i];
      std::memmove(output + hole.at + shift, output + hole.at, end - hole.at);
      Bytes result = words.result(hole.word).bytes();
      shift -= result.size();
      result.copy(output + hole.at + shift, result.size());
      end = hole.at;
    }
  }

  std::shared_ptr<Rewriter> inner_;
  mutable WordCache cache_;
  bool inner_takes_text_;  // it can also rewrite running text, just as this class would
  Form form_;
};

}  // namespace subword
