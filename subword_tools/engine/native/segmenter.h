// Rewrites text word by word: from a table of replacements, or by segmenting.
#pragma once

#include "merging.h"

// Writes the text with write(word, key, entry) in place of each word. Spaces between two words
// collapse to one; any other gap stays. If `may_drop`, a word written as nothing takes its gap.
template <bool may_drop, class Table, class Write>
void rewrite_words(Bytes text, const Table& table, Output& out, Write write) {
  const char *copied = text.data(), *end = text.data() + text.size();
  size_t line_start = out.size();  // where the words since the last CR or LF begin
  for_each_word(text, table, [&](Bytes word, const Key& key, auto* entry) {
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
    write(word, key, entry);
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
    auto* entry = table_.size() ? table_.find(Key(word)) : nullptr;
    entry ? entry->value.write(out) : out.append(word);
  }

  Output rewrite(Bytes text) const {
    Output out(text.size() + text.size() / 4);
    rewrite_words<true>(text, table_, out, [&](Bytes, const Key& key, auto* entry) {
      (entry ? entry->value : key.word).write(out);
    });
    return out;
  }

 private:
  WordTable<Packed> table_;
};

// Segments blocks for one thread at a time. The model and the replacements must outlive it.
class Worker {
 public:
  // `joint` goes between a word's pieces. `inner` and `last` replace pieces before and at its end.
  Worker(const Model& model, std::string joint, const Replacements& inner, const Replacements& last)
      : model_(model), rounds_(model), joint_(std::move(joint)), inner_(inner), last_(last) {}

  // The result is valid until the next call.
  Bytes segment(Bytes text, uint64_t first_line, double dropout, uint64_t seed) {
    out_.clear();
    dropout_.probability = dropout;
    if (dropout > 0) segment_with_dropout(text, first_line, seed);
    else segment_with_cache(text);
    return out_.bytes();
  }

 private:
  // The cache starts afresh when full: the frequent words are back within a few lines.
  static constexpr size_t kCachedWords = 7 << 16, kCachedBytes = 16 << 20;

  static constexpr size_t kTogether = 32;  // words that take turns to merge

  // New words are left as holes in a draft, so that they can be merged together.
  void segment_with_cache(Bytes text) {
    if (cache_.size() + holes_.size() > kCachedWords || cache_.long_bytes() > kCachedBytes)
      cache_.clear();
    size_t known = cache_.size();
    draft_.clear();
    holes_.clear();
    rewrite_words<false>(text, cache_, draft_, [&](Bytes, const Key& key, auto* entry) {
      if (entry && entry->value.high) return entry->value.write(draft_);
      if (!entry) entry = &cache_.insert(key, {});
      holes_.push_back({draft_.size(), size_t(entry - cache_.begin())});
    });
    if (holes_.empty()) return std::swap(out_, draft_);

    for (size_t first = known; first < cache_.size(); first += kTogether)
      fill_cache(&cache_[first], std::min(kTogether, cache_.size() - first));
    size_t copied = 0;
    for (Hole hole : holes_) {
      out_.append(draft_.bytes().substr(copied, hole.at - copied));
      cache_[hole.entry].value.write(out_);
      copied = hole.at;
    }
    out_.append(draft_.bytes().substr(copied));
  }

  void fill_cache(WordTable<Packed>::Entry* entries, size_t count) {
    Scan scans[kTogether], *busy[kTogether], **end = busy;
    for (size_t i = 0; i < count; ++i)
      if (scans[i].start(model_, entries[i].word.bytes())) *end++ = &scans[i];
    while (end != busy) {
      end = std::remove_if(busy, end, [&](Scan* scan) { return !scan->step(model_); });
      std::for_each(busy, end, [](Scan* scan) { scan->settle(); });
    }

    for (size_t i = 0; i < count; ++i) {
      Bytes word = entries[i].word.bytes();
      bool marked = word[0] == kKeep || word.find(kCut) != Bytes::npos;
      if (marked || scans[i].gave_up()) write_word(word);
      else write_pieces(word, [&](auto visit) { scans[i].for_each_start(visit); });
      Key written;
      written.set(out_.bytes(), true);
      entries[i].value = cache_.own(written.word);
      out_.clear();
    }
  }

  void segment_with_dropout(Bytes text, uint64_t line, uint64_t seed) {
    const char* seen = text.data();
    dropout_.start_line(seed, line);
    rewrite_words<false>(text, cache_, out_, [&](Bytes word, const Key&, auto*) {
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
      else if (!part.empty())
        write_pieces(part, [&](auto visit) { rounds_.merge(part, dropout_, visit); });
      if (!word.empty()) out_.append(joint_);
    }
  }

  template <class ForEachStart>
  void write_pieces(Bytes word, ForEachStart for_each_start) {
    size_t at = 0;
    for_each_start([&](size_t start) {
      if (start == 0 || start == word.size()) return;  // the latter is a </w> left on its own
      inner_.write(word.substr(at, start - at), out_);
      out_.append(joint_);
      at = start;
    });
    last_.write(word.substr(at), out_);
  }

  const Model& model_;
  Rounds rounds_;
  std::string joint_;
  const Replacements &inner_, &last_;
  WordTable<Packed> cache_;  // each word's finished output, so that a hit is one copy
  Dropout dropout_;
  struct Hole {
    size_t at, entry;
  };
  std::vector<Hole> holes_;
  Output draft_, out_;
};
