"""The loops that write pieces in a spelling, and restore the text from them."""
