"""Gives tiny blocks to every Python that has this folder and its parent on PYTHONPATH."""

from importlib import import_module

from tiny_sizes import TINY_BLOCK, tiny_sizes

for name, size in tiny_sizes(TINY_BLOCK).items():
    module, _, constant = name.rpartition(".")
    setattr(import_module(module), constant, size)
