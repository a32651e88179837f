// Learns merges: it joins the most frequent pair of neighbouring symbols, again and again.
// python/learner.py explains the same algorithm, without the tuning.
//
// A merge never reaches from one word into another, so each thread can merge in its own share of
// the words. Only the frequencies of the pairs are common to all, and one thread keeps those.
#pragma once

#include "candidates.h"
#include "crew.h"
#include "share.h"

namespace subword {

class Learner {
 public:
  using Merge = Candidate;

  // Counts the pairs of the words. `expected` is the likely number of merges. It and `threads`
  // change the speed, never the result.
  Learner(const WordCounts& words, uint64_t min_frequency, uint64_t expected, const Start& start,
          size_t longest, size_t threads)
      : shares_(std::max<size_t>(threads, 1)),
        min_frequency_(std::max<uint64_t>(min_frequency, 1)),
        longest_(longest) {
    words.make_way();
    Crew crew(shares_.size());
    lay_out(crew, words, start);
    alphabet_size_ = symbols_.size();
    PairCounts counts = count_pairs(crew);
    double total = 0;
    for (const auto& slot : pairs_.slots()) {
      if (slot.value.frequency > kMaxCount) {
        throw std::overflow_error("count");
      }
      total += slot.value.frequency;
    }
    double guess = total / (expected + 1) / kFloorMargin;
    // Start with a floor above the minimum frequency. Pairs at the minimum are the most numerous,
    // and learning usually ends before it needs them.
    uint64_t floor = std::max<uint64_t>(min_frequency_ + 1, std::min<double>(guess, kMaxCount));
    track_pairs(crew, std::move(counts), floor);
  }

  Bytes name(Symbol symbol) const { return symbols_.name(symbol); }

  // Returns the symbols that the words started as, one a line.
  Buffer alphabet() const {
    Buffer out;
    for (Symbol symbol = 1; symbol < alphabet_size_; ++symbol) {
      out.append(name(symbol));
      out.append('\n');
    }
    return out;
  }

  // Makes `count` merges, or as many as reach the minimum frequency.
  std::vector<Merge> learn(size_t count) {
    Crew crew(shares_.size());
    auto frequency_of = [&](Symbol left, Symbol right) {
      return pairs_.find(left, right).value.frequency;
    };
    std::vector<Merge> made;
    while (made.size() < count) {
      std::optional<Candidate> best = candidates_.pop_best(frequency_of);
      if (best) {
        if (length_of(*best) <= longest_) {
          merge(crew, best->left, best->right);
          made.push_back(*best);
        }
      } else if (floor_ > min_frequency_) {
        track_pairs(crew, count_pairs(crew), std::max(min_frequency_, floor_ / kFloorMargin));
      } else {
        break;
      }
    }
    return made;
  }

 private:
  // Only the pairs whose frequency reaches a floor are tracked. This margin sets the floor.
  //
  // Once a merge has made a pair, its frequency can only fall. So a pair under floor_ cannot win
  // while another reaches floor_, and its positions are not tracked. Most pairs never are.
  //
  // The first floor is a guess at a frequency under that of the last merge. On real corpora, merge
  // n's frequency is about T/(k*n), where T sums the initial pair frequencies and k is 13 to 50.
  // If the guess proves too high, the floor is lowered and all pairs are counted again.
  static constexpr uint64_t kFloorMargin = 64;

  // A pair with fewer places than this in a share is merged before a helper thread could wake.
  static constexpr size_t kWorthWaking = 2048;

  // What is known of one pair of symbols.
  struct Pair {
    uint64_t frequency;
    PairNumber number;
  };

  using PairCounts = std::vector<PairTable<Share::Count>>;  // a table for each share

  // Returns how many characters a pair spells, without any </w>.
  size_t length_of(const Candidate& pair) const {
    std::string text = std::string(name(pair.left)).append(name(pair.right));
    size_t mark = text.size() - std::min(text.size(), kEndOfWord.size());
    size_t end = Bytes(text).substr(mark) == kEndOfWord ? mark : text.size();
    return end - std::count_if(text.begin(), text.begin() + end, continues_character);
  }

  // Deals the words out to the shares. Each numbers the symbols in its own way at first, so that no
  // thread waits for another.
  void lay_out(Crew& crew, const WordCounts& words, const Start& start) {
    std::vector<Symbols> own(shares_.size());
    crew.run(
        [&](size_t i) { shares_[i].chain = Chain(words, {i, shares_.size()}, start, own[i]); });
    std::vector<std::vector<Symbol>> common(shares_.size());
    for (size_t i = 0; i < shares_.size(); ++i) {
      common[i].push_back(kNoSymbol);
      for (Symbol symbol = 1; symbol < own[i].size(); ++symbol) {
        common[i].push_back(symbols_.add(own[i].name(symbol)));
      }
    }
    // The first share's symbols were added first, so they have kept their numbers.
    crew.run([&](size_t i) {
      if (i > 0) {
        shares_[i].chain.renumber(common[i]);
      }
    });
  }

  // Counts every pair afresh. The sums go to pairs_, and each share's own counts are returned.
  PairCounts count_pairs(Crew& crew) {
    PairCounts counts(shares_.size());
    crew.run([&](size_t i) { counts[i] = shares_[i].count_pairs(); });
    pairs_ = {};
    for (const auto& table : counts) {
      // The pairs come in the order of their hashes, and would crowd one end of a smaller table.
      pairs_.reserve(pairs_.size() + table.size());
      for (const auto& slot : table.slots()) {
        if (slot.used()) {
          Pair& pair = pairs_.at(slot.left(), slot.right());
          pair.frequency = saturating_sum(pair.frequency, slot.value.frequency);
        }
      }
    }
    return counts;
  }

  // Tracks each pair whose frequency reaches `floor`. The counts must be fresh from count_pairs().
  void track_pairs(Crew& crew, PairCounts counts, uint64_t floor) {
    floor_ = floor;
    last_number_ = kNotTracked;
    new_pairs_[kBefore].clear();
    new_pairs_[kAfter].clear();
    candidates_.reset(std::max(floor_, min_frequency_));
    for (auto& slot : pairs_.slots()) {
      if (slot.value.frequency >= floor_) {
        track(slot.left(), slot.right(), slot.value);
      }
    }
    crew.run([&](size_t i) {
      for (auto& slot : counts[i].slots()) {
        if (slot.used()) {
          slot.value.number = pairs_.find(slot.left(), slot.right()).value.number;
        }
      }
      shares_[i].list_pairs(counts[i]);
    });
  }

  // Makes the pair a candidate at its present frequency, and numbers it if it has no number yet.
  void track(Symbol left, Symbol right, Pair& pair) {
    if (pair.number == kNotTracked) {
      pair.number = ++last_number_;
    }
    candidates_.push({pair.frequency, left, right});
  }

  // Merges a pair everywhere, and updates the frequencies of the pairs beside it.
  void merge(Crew& crew, Symbol left, Symbol right) {
    size_t known = symbols_.size();
    Symbol merged = symbols_.add(name(left), name(right));
    if (merged < known && floor_ > 1) {
      // The merged symbol already existed, which can happen if the text holds a literal </w>. Pairs
      // under the floor may now become more frequent, so track every pair from here on.
      track_pairs(crew, count_pairs(crew), 1);
    }
    PairNumber number = pairs_.at(left, right).number;
    size_t symbols = symbols_.size();
    auto job = [=, shares = shares_.data()](size_t i) {
      // The last merge left this undone, so that the threads meet only once for each merge.
      shares[i].list_new_pairs(kBefore, new_pairs_[kBefore]);
      shares[i].list_new_pairs(kAfter, new_pairs_[kAfter]);
      shares[i].join_all(number, left, right, merged, symbols);
    };
    if (shares_[0].places_of(number) < kWorthWaking) {
      crew.run_alone(job);
    } else {
      crew.run(job);
    }
    sum_neighbours(kBefore, left);
    sum_neighbours(kAfter, right);
    // Add the new pairs before subtracting the old ones, since a pair can be both: merging `a b` in
    // `a b a b` first makes the pair `ab a`, and then removes it.
    rise(kBefore, merged);
    rise(kAfter, merged);
    fall(kBefore, left);
    fall(kAfter, right);
    pairs_.at(left, right).frequency = 0;
  }

  // Adds up the neighbours that the shares found beside one half of the merged pair.
  void sum_neighbours(Side side, Symbol half) {
    neighbours_[side].start(symbols_.size());
    for (const Share& share : shares_) {
      for (const auto& neighbour : share.neighbours(side)) {
        if (neighbour.symbol != kNoSymbol) {
          neighbours_[side].add(neighbour.symbol, neighbour.weight);
          auto [left, right] = pair_with(half, side, neighbour.symbol);
          pairs_.prefetch(left, right);  // for fall()
        }
      }
    }
  }

  // Tracks the pairs that the merged symbol now forms on one side, if they reach the floor.
  void rise(Side side, Symbol merged) {
    new_pairs_[side].clear();
    for (const auto& neighbour : neighbours_[side]) {
      if (neighbour.weight >= floor_) {
        auto [left, right] = pair_with(merged, side, neighbour.symbol);
        Pair& pair = pairs_.at(left, right);
        pair.frequency += neighbour.weight;
        track(left, right, pair);
        new_pairs_[side].push_back({neighbour.symbol, pair.number});
      }
    }
  }

  // Lowers the frequency of each pair that a neighbour formed with one half of the merged pair.
  void fall(Side side, Symbol half) {
    for (const auto& neighbour : neighbours_[side]) {
      auto [left, right] = pair_with(half, side, neighbour.symbol);
      auto& slot = pairs_.find(left, right);
      if (slot.used()) {
        slot.value.frequency -= neighbour.weight;
      }
    }
  }

  std::vector<Share> shares_;
  Symbols symbols_;
  size_t alphabet_size_;
  uint64_t min_frequency_;
  size_t longest_;  // the most characters that a merge may make one
  uint64_t floor_ = 1;
  PairTable<Pair> pairs_;
  PairNumber last_number_ = kNotTracked;
  Candidates candidates_{symbols_};
  Neighbours neighbours_[2];  // of the present merge, by side
  // The pairs that a merge made, by side. The shares read them at the start of the next merge.
  std::vector<NewPair> new_pairs_[2];
};

}  // namespace subword
