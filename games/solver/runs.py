"""Cards, runs, actions and sets of them, each packed in an integer."""

from games.engine import Action, Card, Command, Move
from games.engine.cards import SUITS
from games.solver.jit import compiled

# A card is its suit times 16 plus its rank, so its parent in suit is the next number up.
SUIT_STEP = 16
CARD_CODES = SUIT_STEP * len(SUITS)
FLOOR = 0  # stands for no run, and lies at the bottom of every column
NO_CARD = 14  # fills a short stock row; no card is its parent
DEAL = 0  # as an action; no move has this code, since it would carry no cards


def encode_card(card: Card) -> int:
    return SUITS.index(card.suit) * SUIT_STEP + card.rank


def decode_action(code: int) -> Action:
    return Command.DEAL if code == DEAL else Move(code & 15, code >> 8, code >> 4 & 15)


@compiled
def encode_move(source: int, size: int, target: int) -> int:
    return size << 8 | target << 4 | source


@compiled
def decode_move(code: int) -> tuple[int, int, int]:
    return code & 15, code >> 8, code >> 4 & 15


@compiled
def rank(card: int) -> int:
    return card & (SUIT_STEP - 1)


@compiled
def make_run(first: int, last: int) -> int:
    return first << 8 | last


@compiled
def head(run: int) -> int:
    """The highest card, which lands on another when the run moves."""
    return run >> 8


@compiled
def tail(run: int) -> int:
    """The lowest card, on which others land."""
    return run & 255


@compiled
def length(run: int) -> int:
    return head(run) - tail(run) + 1


@compiled
def continues(run: int, below: int) -> bool:
    return head(run) + 1 == tail(below)


@compiled
def count_bits(bits: int) -> int:
    count = 0
    while bits:  # compiles to one instruction
        bits &= bits - 1
        count += 1
    return count


@compiled
def lowest_bit(bits: int) -> int:
    return count_bits((bits & -bits) - 1)
