"""The options that several commands share, and the code that turns their values into objects."""
