"""The loops that mark where text was cut, as with `@@`, and that join the pieces again."""
