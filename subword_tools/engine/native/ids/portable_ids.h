// Merges the tokens of the portable spelling straight into ids. python/ids/portable_ids.py defines
// this class.
#pragma once

#include "../merge/merger.h"
#include "../spelling/restoring.h"
#include "ids.h"

namespace subword {

// Does the work of three stages at once: merging, byte fallback, and looking up ids. Every symbol
// that a merge makes has an id, so its number leads to that id, and no piece is ever written out.
class PortableIds : public Rewriter {
 public:
  PortableIds(std::shared_ptr<Merger> merger, std::shared_ptr<IdLookup> ids)
      : merger_(std::move(merger)), ids_(std::move(ids)), form_(ids_->form()) {
    const Symbols& symbols = merger_->table().symbols();
    id_of_symbol_.resize(symbols.size());
    for (Symbol symbol = 1; symbol < symbols.size(); ++symbol) {
      id_of_symbol_[symbol] = required_id(symbols.name(symbol));
    }
    for (int byte = 0; byte < 256; ++byte) {
      Buffer piece;
      BytePiece::write(byte, piece);
      id_of_byte_[byte] = required_id(piece.bytes());
    }
  }

  void rewrite(Bytes text, const Draws& draws, Buffer& out) const override {
    if (draws.probability > 0) {
      Buffer pieces(2 * text.size() + 64);
      merger_->rewrite(text, draws, pieces);
      look_up(pieces.bytes(), out);
      return;
    }
    Gaps gaps(text, form_);
    merger_->merge_in_turns(text, [&](Bytes marked, auto for_each_symbol) {
      gaps.copy_up_to(marked, out);
      Token token(marked);
      if (!token.may_merge()) {
        append_id(token.text.substr(1), out);
        return;
      }
      for_each_symbol([&](size_t start, Symbol symbol) {
        if (symbol != kNoSymbol) {
          form_.append(id_of_symbol_[symbol], out);
        } else if (start < token.text.size()) {  // a character that no merge has, and not the end
          append_id(token.text.substr(start, character_end(token.text, start) - start), out);
        }
      });
    });
    gaps.copy_rest(out);
  }

 private:
  uint32_t required_id(Bytes piece) const {
    const uint32_t* id = ids_->find(piece);
    if (!id) {
      throw std::invalid_argument("each byte and each symbol needs an id");
    }
    return *id;
  }

  // Appends the ids of pieces that have been written out, with their marks.
  void look_up(Bytes pieces, Buffer& out) const {
    Gaps gaps(pieces, form_);
    for_each_word(pieces, [&](Bytes marked) {
      gaps.copy_up_to(marked, out);
      Bytes text = Token(marked).text;
      text.remove_prefix(text.front() == kKeep);
      text.remove_suffix(text.back() == kCut);
      append_id(text, out);
    });
    gaps.copy_rest(out);
  }

  // Appends a piece's id or, if it has none, the ids of its bytes.
  void append_id(Bytes piece, Buffer& out) const {
    if (const uint32_t* id = ids_->find(piece)) {
      form_.append(*id, out);
      return;
    }
    for (uint8_t byte : piece) {
      form_.append(id_of_byte_[byte], out);
    }
  }

  std::shared_ptr<Merger> merger_;
  std::shared_ptr<IdLookup> ids_;
  PackedIds form_;
  std::vector<uint32_t> id_of_symbol_;
  uint32_t id_of_byte_[256];
};

}  // namespace subword
