"""The door: `dt.grow`, `dt.gain` and the rest check what they are given, and hand it to `core`."""
