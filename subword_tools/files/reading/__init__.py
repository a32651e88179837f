"""Reading: from a path, a stream or lines to blocks of whole lines in UTF-8."""
