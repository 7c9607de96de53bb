"""The weights by which the search tells a promising board from a poor one."""

from dataclasses import astuple, dataclass

MAX_WEIGHT = 10


@dataclass(frozen=True, slots=True)
class Style:
    """In breaks: a run that lies on a higher card it does not fit costs 1."""

    action: float = 0.5  # each action spent; more gives shorter lines and fewer wins
    off_suit: float = 0.9  # a run on a card that it fits, of another suit
    inverted: float = 1.1  # a run on a card no higher than its own head
    king: float = 0.8  # a king on any card
    grounded: float = 0.7  # a run at the bottom of a column, unless a king heads it
    height: float = 0.0  # added to a break under a queen, and in proportion under lower cards
    empty: float = 0.5  # the reward for an empty column
    shallow: float = 0.3  # the reward for a column of one run, fading as it deepens
    join: float = 0.3  # the reward for each run that could join its parent now
    fit: float = 0.1  # the reward for each rank that could move onto a card now
    foresight: float = 0.5  # how much the next stock row's landing counts; 0 never looks

    def __post_init__(self) -> None:
        if not all(abs(weight) <= MAX_WEIGHT for weight in astuple(self)):
            raise ValueError(f"Each weight must be between -{MAX_WEIGHT} and {MAX_WEIGHT}.")


DEFAULT = Style()
