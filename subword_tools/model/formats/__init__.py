"""The readers and writers of every file that holds a model or a part of one."""
