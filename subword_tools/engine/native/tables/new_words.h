// Collects the words that a cache lacks, until they can be added to it together.
#pragma once

#include <stdexcept>

#include "word_table.h"

namespace subword {

// Lists the new words of one text, which must outlive it, and then holds a result for each.
//
// Repeats are found by remembering the last word at each place of a small index. A word that has
// lost its place is listed again, which only wastes a little work.
class NewWords {
 public:
  using Entry = WordIndex<Packed>::Entry;

  explicit NewWords(Bytes text) : last_at_(only(highest(places_for(text)))) {}

  size_t size() const { return entries_.size(); }
  const Entry* begin() const { return entries_.begin(); }
  const Entry* end() const { return entries_.end(); }
  const Packed& result(size_t number) const { return entries_[number].value; }

  // Returns the word's number in the list. That is the old size() if the word has been added now.
  size_t number_of(const Key& key) {
    uint32_t& last = last_at_[key.hash & (last_at_.size() - 1)];
    bool is_repeat = last < size() && key.matches(entries_[last].word);
    if (!is_repeat) {
      last = size();
      entries_.push_back({key.word, {}});
    }
    return last;
  }

  // Gives each word a line of `results`, which must then stay as it is. `form` is as in Cached.
  template <class Form>
  void set_results(const Buffer& results, const Form& form) {
    Entry* entry = entries_.begin();
    form.for_each_line(results.bytes(), [&](Bytes line) {
      if (entry == entries_.end()) {
        throw std::logic_error("a rewriter added a line");
      }
      entry->value = Packed::of(line, true);
      ++entry;
    });
    if (entry != entries_.end()) {
      throw std::logic_error("a rewriter lost a line");
    }
  }

 private:
  static size_t places_for(Bytes text) { return std::clamp<size_t>(text.size() / 4, 16, 1 << 20); }

  List<Entry> entries_;
  List<uint32_t> last_at_;
};

}  // namespace subword
