// A hash table keyed by words, and the loop that looks up every word of a text in it.
#pragma once

#include "../base/memory.h"
#include "../base/text.h"
#include "word_key.h"

namespace subword {

// Looks words up. WordTable and SharedTable each add their own way to insert them.
//
// The entries lie side by side in order of insertion, so the frequent words, which come early,
// share a few pages. The hash table proper is an index of four bytes a slot, small enough for the
// processor's cache. A slot is 0, or holds an entry's number in its low bits and a tag, made of
// more bits of the word's hash, above them.
template <class Value>
class WordIndex {
 public:
  struct Entry {
    Packed word;
    Value value;
  };

  // Returns the word's entry, or null.
  [[gnu::noinline]] Entry* find(const Key& key) const {
    for (size_t at = home(key);; at = after(at)) {
      uint32_t found = slot(at);
      if (!found) {
        return nullptr;
      }
      if (has_tag(found, key) && key.matches(entries_[number_in(found)].word)) {
        return &entries_[number_in(found)];
      }
    }
  }

  // For each of `count` keys, at most kBatch, guesses an entry and starts to load it. The batch
  // goes through each step together, so that its cache misses overlap.
  // set_key(i) fills keys[i] in place: copying a key just after it is made stalls the processor.
  template <class SetKey>
  void guess(size_t count, SetKey set_key, Key* keys, uint32_t* __restrict guesses) const {
    assert(count <= kBatch);
    // Local copies stay in registers. The members would be read again after each atomic load.
    const uint32_t* slots = slots_.begin();
    const uint32_t mask = mask_;
    const Entry* entries = entries_.begin();
    for (size_t i = 0; i < count; ++i) {
      set_key(i);
      __builtin_prefetch(&slots[home(keys[i])]);
    }
    for (size_t i = 0; i < count; ++i) {
      size_t at = (keys[i].hash >> 32) & mask;
      uint32_t first = __atomic_load_n(&slots[at], __ATOMIC_ACQUIRE);
      uint32_t second = __atomic_load_n(&slots[(at + 1) & mask], __ATOMIC_ACQUIRE);
      bool first_has_tag = (first ^ uint32_t(keys[i].hash)) <= mask;
      // A branch here would often be mispredicted, and then wait for the slot to arrive.
      guesses[i] = (zero_unless(first_has_tag, first) | zero_unless(!first_has_tag, second)) & mask;
      __builtin_prefetch(&entries[guesses[i]]);
    }
  }

  // Returns what find(key) does, but sooner if the guess is right. Insertions since the guess do no
  // harm.
  Entry* find(const Key& key, uint32_t guess) const {
    Entry* entry = &entries_[guess];
    return __builtin_expect(entry->word == key.word, true) ? entry : find(key);
  }

  // Returns the array that a guess is an index into.
  const Entry* entries() const { return entries_.begin(); }

 protected:
  // Makes two slots for each entry, so that the index is at most half full.
  explicit WordIndex(size_t capacity)
      : entries_(capacity), slots_(2 * capacity), mask_(2 * capacity - 1) {
    assert(!without_lowest(capacity));  // a power of two
  }

  // Reads a slot. The reader also sees the entry that was written before it, even on another
  // thread.
  uint32_t slot(size_t at) const { return __atomic_load_n(&slots_[at], __ATOMIC_ACQUIRE); }

  // A search starts at the key's home, and goes on to the slot after it until one is empty.
  size_t home(const Key& key) const { return (key.hash >> 32) & mask_; }
  size_t after(size_t at) const { return (at + 1) & mask_; }

  // These put a slot together from a tag and an entry's number, and take it apart again.
  uint32_t slot_for(const Key& key, uint32_t number) const { return (key.hash & ~mask_) | number; }
  uint32_t number_in(uint32_t slot) const { return slot & mask_; }
  bool has_tag(uint32_t slot, const Key& key) const { return (slot ^ uint32_t(key.hash)) <= mask_; }

  Array<Entry> entries_;  // entry 0 stays empty, and matches no word
  Array<uint32_t> slots_;
  uint32_t mask_;
};

// Maps words to values, and owns its long words. Growing moves the entries, and so the short words,
// which stand inside them. One thread may insert while others look words up, as long as the table
// does not grow.
template <class Value>
class WordTable : public WordIndex<Value> {
 public:
  using typename WordIndex<Value>::Entry;

  WordTable() : WordIndex<Value>(16) {}

  size_t size() const { return size_; }
  Entry* begin() const { return this->entries_.begin() + 1; }
  Entry* end() const { return begin() + size_; }
  Entry& operator[](size_t i) const {
    assert(i < size_);
    return begin()[i];
  }

  // Adds a word that the table does not have yet, and returns its entry.
  [[gnu::noinline]] Entry& insert(const Key& key, Value value) {
    assert(!this->find(key));
    reserve(size_ + 1);
    Packed word = key.word;
    if (word.is_long()) {
      word = word.copied_to(strings_.take(word.bytes().size()));
    }
    *end() = {word, value};
    ++size_;
    index(key, size_);
    return begin()[size_ - 1];
  }

  bool has_room_for(size_t words) const { return words < this->entries_.size(); }
  void reserve(size_t words) {
    if (!has_room_for(words)) {
      grow(words);
    }
  }

 private:
  // Makes an entry findable, by writing its number into the first free slot.
  void index(const Key& key, uint32_t number) {
    size_t at = this->home(key);
    while (this->slots_[at]) {
      at = this->after(at);
    }
    __atomic_store_n(&this->slots_[at], this->slot_for(key, number), __ATOMIC_RELEASE);
  }

  // Doubles the capacity until so many words fit, and builds the index again.
  [[gnu::noinline]] void grow(size_t words) {
    if (words >= 1u << 31) {
      throw std::bad_alloc();
    }
    size_t capacity = this->entries_.size();
    while (words >= capacity) {
      capacity *= 2;
    }
    Array<uint32_t> slots(2 * capacity);
    this->entries_.grow(capacity);
    this->slots_ = std::move(slots);
    this->mask_ = 2 * capacity - 1;
    for (size_t i = 0; i < size_; ++i) {
      if (i + 16 < size_) {
        __builtin_prefetch(&this->slots_[this->home(Key().set(begin()[i + 16].word))]);
      }
      index(Key().set(begin()[i].word), i + 1);
    }
  }

  size_t size_ = 0;
  Arena<char> strings_;
};

// Some words of a text, ready to be looked up in a table.
struct Batch {
  const char* text;
  const size_t* edges;
  Key keys[kBatch];
  uint32_t guesses[kBatch];

  template <class Table>
  Batch(Bytes all, const size_t* edges, size_t count, const Table& table)
      : text(all.data()), edges(edges) {
    auto set_key = [&](size_t i) { keys[i].set(Packed::of_part(word(i), all)); };
    table.guess(count, set_key, keys, guesses);
  }

  Bytes word(size_t i) const { return {text + edges[2 * i], edges[2 * i + 1] - edges[2 * i]}; }
};

// Calls visit(word, key, entry or null) for each word of the text.
template <class Table, class Visit>
void look_up_words(Bytes text, const Table& table, Visit visit) {
  for_each_batch(text, [&](const size_t* edges, size_t count) {
    Batch batch(text, edges, count, table);
    for (size_t i = 0; i < count; ++i) {
      visit(batch.word(i), batch.keys[i], table.find(batch.keys[i], batch.guesses[i]));
    }
  });
}

}  // namespace subword
