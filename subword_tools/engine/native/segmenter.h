// Rewrites text word by word: from a table of replacements, or by segmenting.
#pragma once

#include "model.h"

// Writes the text with write(word, key) in place of each word. Spaces between two words collapse
// to one; any other gap stays. If `may_drop`, a word written as nothing takes one gap with it.
template <bool may_drop, class Table, class Write>
void rewrite_words(Bytes text, const Table& table, Output& out, Write write) {
  const char *copied = text.data(), *end = text.data() + text.size();
  size_t line_start = out.size();  // where the words since the last CR or LF begin
  for_each_word(text, table, [&](Bytes word, const Key& key) {
    Bytes gap(copied, word.data() - copied);
    if (!may_drop && gap.size() == 1) {
      out.append(gap[0]);
    } else if (copied == text.data() || gap.find_first_not_of(' ') != Bytes::npos) {
      out.append(gap);
      line_start = out.size();
    } else if (!may_drop || out.size() > line_start) {
      out.append(' ');
    }
    size_t start = out.size();
    write(word, key);
    if (may_drop && out.size() == start && start > line_start) out.advance(-1);
    copied = word.data() + word.size();
  });
  out.append({copied, size_t(end - copied)});
}

class Replacements {
 public:
  void add(Bytes word, Bytes replacement) {
    if (word.empty()) throw std::invalid_argument("the empty word cannot be replaced");
    table_.insert(Key(word), table_.own(Key(replacement).word));
  }

  void write(Bytes word, Output& out) const {
    if (table_.size()) write(Key(word), out);
    else out.append(word);
  }

  Output rewrite(Bytes text) const {
    Output out(text.size() + text.size() / 4);
    rewrite_words<true>(text, table_, out, [&](Bytes, const Key& key) { write(key, out); });
    return out;
  }

 private:
  void write(const Key& key, Output& out) const {
    const auto& slot = table_.find(key);
    (slot.used() ? slot.value : key.word).write(out);
  }

  WordTable<Packed> table_;
};

// Segments blocks for one thread at a time. The model and the replacements must outlive it.
class Worker {
 public:
  // `joint` goes between a word's pieces. `inner` and `last` replace pieces before and at its end.
  Worker(const Model& model, std::string joint, const Replacements& inner, const Replacements& last)
      : merger_(model), joint_(std::move(joint)), inner_(inner), last_(last) {}

  // The result is valid until the next call.
  Bytes segment(Bytes text, uint64_t first_line, double dropout, uint64_t seed) {
    out_.clear();
    dropout_.probability = dropout;
    if (dropout > 0) segment_with_dropout(text, first_line, seed);
    else rewrite_words<false>(text, cache_, out_, [&](Bytes word, const Key& key) {
      const auto& slot = cache_.find(key);
      if (slot.used()) slot.value.write(out_);
      else write_and_cache(word, key);
    });
    return out_.bytes();
  }

 private:
  // The cache starts afresh when full: the frequent words are back within a few lines.
  static constexpr size_t kCachedWords = 3 << 18, kCachedBytes = 24 << 20;

  [[gnu::noinline]] void write_and_cache(Bytes word, const Key& key) {
    size_t start = out_.size();
    write_word(word);
    if (cache_.size() == kCachedWords || cache_.long_bytes() > kCachedBytes) cache_.clear();
    Bytes written = out_.bytes().substr(start);
    cache_.insert(key, cache_.own(Key(written, Output::kSlack).word));
  }

  void segment_with_dropout(Bytes text, uint64_t line, uint64_t seed) {
    const char* seen = text.data();
    dropout_.start_line(seed, line);
    rewrite_words<false>(text, cache_, out_, [&](Bytes word, const Key&) {
      if (size_t passed = std::count(seen, word.data(), '\n'))
        dropout_.start_line(seed, line += passed);
      seen = word.data() + word.size();
      write_word(word);
    });
  }

  void write_word(Bytes word) {
    while (!word.empty()) {
      Bytes part = take_until(word, kCut);
      if (!part.empty() && part[0] == kKeep) out_.append(part.substr(1));
      else if (!part.empty()) write_pieces(part);
      if (!word.empty()) out_.append(joint_);
    }
  }

  void write_pieces(Bytes word) {
    size_t at = 0;
    for (size_t start : merger_.merge(word, dropout_)) {
      if (start == 0 || start == word.size()) continue;  // the latter is a </w> left on its own
      inner_.write(word.substr(at, start - at), out_);
      out_.append(joint_);
      at = start;
    }
    last_.write(word.substr(at), out_);
  }

  Merger merger_;
  std::string joint_;
  const Replacements &inner_, &last_;
  WordTable<Packed> cache_;  // each word's finished output, so that a hit is one copy
  Dropout dropout_;
  Output out_;
};
