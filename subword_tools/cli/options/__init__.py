"""The options that several commands share. A group of options reaches a command as one object."""
