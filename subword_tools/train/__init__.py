"""From text to codes: count the words, weigh the texts against each other, and learn the merges."""
