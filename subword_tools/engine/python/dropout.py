"""The random draws of BPE-dropout (Provilkov, Emelianenko and Voita, 2020)."""

_MASK = 2**64 - 1

# The probability of hiding a merge, the seed, and the number of the text's first line.
Dropout = tuple[float, int, int]
NO_DROPOUT = (0.0, 0, 1)


class Draws:
    """A SplitMix64 generator for one line.

    Each line has its own, so its result cannot depend on how the text is shared among workers.
    SplitMix64 is short enough to write twice, which keeps the two engines' draws the same.
    """

    def __init__(self, probability: float, seed: int, line: int) -> None:
        self.probability = probability
        self.state = _mix((_mix(seed) + line) & _MASK)

    def hides(self) -> bool:
        self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        return (_mix(self.state) >> 11) * 2**-53 < self.probability


def _mix(x: int) -> int:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & _MASK
    return x ^ x >> 31
