"""Lets AutoTokenizer find the class. It needs `pip install subword-tools`."""

from subword_tools.compat.transformers import SubwordToolsTokenizer
