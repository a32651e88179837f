"""Threads: how many to use, and how blocks are worked on together but delivered in order."""
