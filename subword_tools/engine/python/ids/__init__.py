"""The loops that turn pieces into ids, and ids into pieces or text."""
