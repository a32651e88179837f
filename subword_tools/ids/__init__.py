"""From text to a model's ids and back: the `Encoder`, spans, and data sets on disk."""
