"""Times subword-tools beside other tools, its peers. docs/performance.md has the method."""
