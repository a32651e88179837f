"""Writing: each output appears whole or not at all, and never destroys a file that is needed."""
