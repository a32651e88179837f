"""Jobs on whole corpora: running over many files, and cleaning or annotating parallel text."""
