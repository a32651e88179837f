"""Decides how many threads to use, and shares a text among them without changing its order."""
