"""The commands. Each parses its options, calls the library, and prints.

To add one, write its file and list its name in `cli/group.py`.
"""
