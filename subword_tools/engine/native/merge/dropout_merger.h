// Cuts tokens into pieces with dropout, where a random draw may hide a pair for one round.
// merge_with_heap in python/merging.py defines the draws.
#pragma once

#include <optional>

#include "../stages/rewriter.h"
#include "pieces.h"
#include "rounds.h"
#include "scan.h"
#include "usual_pieces.h"

namespace subword {

// Cuts the tokens of some lines, in order, and pauses after each round of merges.
class Lane {
 public:
  Lane(const MergeTable& merges, UsualPieces& usual, Bytes text, const Draws& draws)
      : merges_(merges),
        usual_(usual),
        text_(text),
        draws_(draws),
        line_(draws.first_line),
        generator_(draws, line_),
        gaps_(text),
        unread_(text),
        out_(2 * text.size()) {}

  // Works until a round has started its lookups, and returns true; settle() must then follow.
  // Returns false once all the text is done.
  HOT bool take_turn() {
    for (;;) {
      if (has_scan_) {
        if (scan_.merge_with_dropout(merges_, generator_)) {
          return true;
        }
        finish_token([&](Bytes, auto visit) { scan_.for_each_start(visit); });
      }
      has_scan_ = start_next_scan();
      if (!has_scan_) {
        gaps_.copy_rest(out_);
        return false;
      }
    }
  }

  // Ends the turn, by reading the lookups that its round started.
  HOT void settle() { scan_.settle(merges_); }
  Bytes output() const { return out_.bytes(); }

 private:
  static constexpr size_t kBytesAtOnce = 1 << 11;

  struct LookedUp {
    Bytes marked;
    Packed cached;  // empty if the cache lacks the token
    bool is_cached() const { return !cached.bytes().empty(); }
  };

  // Looks up the next tokens together. It takes only some, since one line may be very long.
  void look_up_more() {
    Bytes part = unread_.substr(0, unread_.find_first_of(" \r\n", kBytesAtOnce));
    unread_.remove_prefix(part.size());
    tokens_.clear();
    next_ = 0;
    look_up_words(part, usual_.table(), [&](Bytes marked, const Key&, const auto* entry) {
      tokens_.push_back({marked, entry ? entry->value : Packed{}});
    });
  }

  // Writes the tokens that need no scan, and starts one for the first that does, if there is any.
  bool start_next_scan() {
    while (next_ < tokens_.size() || !unread_.empty()) {
      if (next_ == tokens_.size()) {
        look_up_more();
        continue;
      }
      const LookedUp& next = tokens_[next_];
      pass_gap(next.marked);
      if (next.is_cached() && UsualPieces::try_to_write(next.cached, generator_, out_)) {
        ++next_;
        continue;
      }
      Token token(next.marked);
      if (token.may_merge() && scan_.start(merges_, token.text)) {
        return true;
      }
      // This token is kept whole, or is too long for a scan. Rounds makes all its merges at once.
      finish_token([&](Bytes word, auto visit) { Rounds(merges_).merge(word, generator_, visit); });
    }
    return false;
  }

  // Copies the gap before a token. Each line gets a generator of its own.
  HOT void pass_gap(Bytes marked) {
    Bytes gap = gaps_.copy_up_to(marked, out_);
    if (gap == " ") {
      return;
    }
    size_t lines_passed = std::count(gap.begin(), gap.end(), '\n');
    if (lines_passed > 0) {
      line_ += lines_passed;
      generator_ = DropoutGenerator(draws_, line_);
    }
  }

  // Writes the next token's pieces, as write_pieces() does, and moves on.
  template <class ForEachStart>
  void finish_token(ForEachStart for_each_start) {
    const LookedUp& token = tokens_[next_];
    size_t start = out_.size();
    write_pieces(token.marked, text_, out_, for_each_start);
    DropoutGenerator::Tally tally = generator_.take_tally();
    if (!token.is_cached()) {
      usual_.offer(token.marked, out_.bytes().substr(start), tally);
    }
    ++next_;
  }

  const MergeTable& merges_;
  UsualPieces& usual_;
  Bytes text_;
  Draws draws_;
  uint64_t line_;
  DropoutGenerator generator_;
  Gaps<> gaps_;
  Bytes unread_;  // the text after the tokens that are looked up
  List<LookedUp> tokens_;
  size_t next_ = 0;  // the first token that is not written yet
  bool has_scan_ = false;
  Scan scan_;  // of that token
  Buffer out_;
};

// Merges with dropout. The tokens of one line cannot take turns to merge, as they do without it,
// because each one's draws follow those of the last. So several lanes of lines take turns.
class DropoutMerger {
 public:
  explicit DropoutMerger(const MergeTable& merges) : merges_(merges), cache_(kCachedWords) {}

  void rewrite(Bytes text, Draws draws, Buffer& out) const {
    while (!text.empty()) {
      UsualPieces usual(cache_, text.substr(0, kLanes * kBytesInLane));
      std::optional<Lane> lanes[kLanes];
      size_t count = 0;
      for (; count < kLanes && !text.empty(); ++count) {
        Bytes lines = take_lines(text, kBytesInLane);
        lanes[count].emplace(merges_, usual, lines, draws);
        draws.first_line += count_lines(lines);
      }
      run_in_turns(lanes, count);
      for (size_t i = 0; i < count; ++i) {
        out.append(lanes[i]->output());
      }
      usual.save();
    }
  }

 private:
  static constexpr size_t kCachedWords = 1 << 17;  // more would be no quicker
  static constexpr size_t kLanes = 8;
  static constexpr size_t kBytesInLane = 4096;

  // Gives each lane a turn, again and again, until all are done. Their waits for memory overlap.
  static void run_in_turns(std::optional<Lane>* lanes, size_t count) {
    Lane* busy[kLanes];
    Lane** end = std::transform(lanes, lanes + count, busy, [](auto& lane) { return &*lane; });
    while (end != busy) {
      end = std::remove_if(busy, end, [](Lane* lane) { return !lane->take_turn(); });
      std::for_each(busy, end, [](Lane* lane) { lane->settle(); });
    }
  }

  const MergeTable& merges_;
  mutable WordCache cache_;
};

}  // namespace subword
