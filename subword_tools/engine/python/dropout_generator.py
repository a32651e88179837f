"""The random draws of BPE-dropout (Provilkov, Emelianenko and Voita, 2020)."""

_MASK = 2**64 - 1  # keeps a number to 64 bits, as the native engine's arithmetic does


class DropoutGenerator:
    """A SplitMix64 generator that makes the random numbers for one line of text.

    Each line has its own, so its result cannot depend on how the text is shared among workers.
    SplitMix64 is short enough to write twice, which keeps the two engines' draws the same.
    """

    def __init__(self, probability: float, seed: int, line: int) -> None:
        self.probability = probability
        self.state = _mix((_mix(seed) + line) & _MASK)

    def hides(self) -> bool:
        """Draw a random number, and return whether dropout skips a merge this time."""
        self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        top_53_bits = _mix(self.state) >> 11  # as many as a float holds
        fraction = top_53_bits * 2**-53  # from 0 up to 1
        return fraction < self.probability


def _mix(x: int) -> int:
    """Scramble a 64-bit number, so that each of its bits affects all the bits of the result."""
    x = ((x ^ (x >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    x = ((x ^ (x >> 27)) * 0x94D049BB133111EB) & _MASK
    return x ^ (x >> 31)
