"""Why a card would suit the player, judged only from what they had seen.

A clue names the cards that would land well in some way. A setting names something about the
player's choices that makes such luck more telling, or less. Both name rows of weights.csv.
"""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import Card, Cards
from games.engine.cards import ACE, CARDS_BY_NAME, KING, SUITS, run_length
from games.engine.rules import COLUMNS
from games.fairplay.signals.foresight.reveals import Piles, Reveal, RevealContext

LONG_RUN = 4
DEEP = 3  # face-down cards
FULL_STOCK = 50

# The clues that are common enough to have a weight for each setting.
MAIN_CLUES = frozenset(
    {
        "dealt on its parent",
        "dealt where it fits",
        "turned by its parent",
        "turned by its child",
        "turned with a place to go",
        "turned with a run to take",
    }
)

Names = tuple[str, ...]
Clues = dict[str, Iterable[Card]]

_OF_RANK = {rank: [Card(rank, suit) for suit in SUITS] for rank in range(ACE, KING + 1)}
_CHILD = {c: Card(c.rank - 1, c.suit) for c in CARDS_BY_NAME.values() if c.rank > ACE}
_PARENT = {child: parent for parent, child in _CHILD.items()}


class Observation(NamedTuple):
    """A reveal as a draw from the unseen cards, which are grouped by the clues that name them."""

    dealt: bool
    settings: Names
    copies: dict[Names, int]
    drawn: Names


def observe(reveal: Reveal) -> Observation:
    context = reveal.context
    if context.dealt:
        clues, settings = _dealt_clues(context), _dealt_settings(context)
    else:
        clues, settings = _turned_clues(context), _turned_settings(context)
    named: dict[Card, Names] = dict.fromkeys(reveal.unseen, ())
    for clue, cards in clues.items():
        for card in cards:
            if card in named:
                named[card] += (clue,)
    copies: dict[Names, int] = {}
    for card, names in named.items():
        copies[names] = copies.get(names, 0) + reveal.unseen[card]
    holding = tuple(name for name, holds in settings.items() if holds)
    return Observation(context.dealt, holding, copies, named[reveal.card])


def features(clues: Names, settings: Names) -> list[str]:
    """The names of the weights that apply to a card."""
    main = (clue for clue in clues if clue in MAIN_CLUES)
    return [*clues, *(f"{clue}, {setting}" for clue in main for setting in settings)]


def _dealt_clues(context: RevealContext) -> Clues:
    pile = context.before[context.column]
    row = _tails(context.piles[: context.column])
    return {
        "dealt on its parent": _children(pile[-1:]),
        "dealt where it fits": _one_lower(pile[-1:]),
        "dealt on its child": _parents(_heads([pile])),
        "dealt a run above its parent": _children(_covered([pile])),
        "dealt beside its parent": _children(_tails(_others(context.before, context.column))),
        "dealt after its parent": _children(row),
        "dealt after its child": _parents(row),
        "dealt a king": _OF_RANK[KING],
    }


def _dealt_settings(context: RevealContext) -> dict[str, bool]:
    pile, others = context.before[context.column], _others(context.before, context.column)
    run, face_down = run_length(pile), context.face_down[context.column]
    touches = [move for move in context.moves if context.column in (move.source, move.target)]
    arrived = bool(touches) and touches[-1].target == context.column
    return {
        "no moves since the last deal": not context.moves,
        "column left alone": not touches,
        "column just touched": any(move in touches for move in context.moves[-2:]),
        "top was uncovered": bool(touches) and not arrived,
        "top came without joining": arrived and run <= touches[-1].size,
        "run could have left": not _parents(_heads([pile])).isdisjoint(_tails(others)),
        "run could have grown": not _children(pile[-1:]).isdisjoint(_heads(others)),
        "an equal top elsewhere": bool(pile) and pile[-1] in _tails(others),
        "run covers a face-down card": run == len(pile) and face_down > 0,
        "column of one run": run == len(pile) and not face_down,
        "long run": run >= LONG_RUN,
        "deep column": face_down >= DEEP,
        "first deal": context.stock >= FULL_STOCK,
        "last deal": context.stock <= COLUMNS,
    }


def _turned_clues(context: RevealContext) -> Clues:
    tails, heads = _tails(context.piles), _heads(context.piles)
    target = [context.piles[move.target] for move in context.moves[-1:]]
    moved = [context.before[move.source][-move.size] for move in context.moves[-1:]]
    prepared = [
        context.piles[i] for move in context.moves[-2:-1] for i in (move.source, move.target)
    ]
    could_join, could_take = _children(tails), _parents(heads)
    return {
        "turned by its parent": could_join,
        "turned by its child": could_take,
        "turned between parent and child": could_join & could_take,
        "turned with a place to go": _one_lower(tails),
        "turned with a run to take": _one_higher(heads),
        "turned to follow the moved run": _children(_tails(target)),
        "turned to take the moved run": _parents(_heads(target)),
        "turned to match the move before": _children(_tails(prepared)) | _parents(_heads(prepared)),
        "turned from under its child": _parents(moved),
        "turned with its parent one run down": _children(_covered(context.piles)),
        "turned with its child one run down": _parents(_heads(map(_without_run, context.piles))),
        "turned for the next deal": _parents([context.next_dealt] if context.next_dealt else []),
        "turned a king": _OF_RANK[KING],
        "turned an ace": _OF_RANK[ACE],
    }


def _turned_settings(context: RevealContext) -> dict[str, bool]:
    gaps = (not pile and not n for pile, n in zip(context.before, context.face_down, strict=True))
    settings = {
        "a column is empty": any(gaps),
        "last card of its column": context.face_down[context.column] == 1,
        "deep column": context.face_down[context.column] >= DEEP,
        "before the first deal": context.stock >= FULL_STOCK,
        "after the last deal": not context.stock,
    }
    if not context.moves:
        return settings
    *earlier, move = context.moves
    head, onto = context.before[move.source][-move.size], context.before[move.target][-1:]
    return settings | {
        "moved to an empty column": not onto,
        "moved off suit": bool(onto) and not head.follows(onto[0]),
        "an equal run stayed": head in _heads(_others(context.before, move.source)),
        "just after a deal": not earlier,
        "still digging": bool(earlier) and earlier[-1].source == move.source,
        "a join was waiting": not _parents(_heads(context.piles)).isdisjoint(_tails(context.piles)),
    }


def _others(piles: Piles, column: int) -> Piles:
    return piles[:column] + piles[column + 1 :]


def _without_run(pile: Cards) -> Cards:
    return pile[: len(pile) - run_length(pile)]


def _tails(piles: Iterable[Cards]) -> list[Card]:
    return [pile[-1] for pile in piles if pile]


def _heads(piles: Iterable[Cards]) -> list[Card]:
    """The highest card of each top run."""
    return [pile[-run_length(pile)] for pile in piles if pile]


def _covered(piles: Iterable[Cards]) -> list[Card]:
    """The face-up cards that the top runs lie on."""
    return _tails(map(_without_run, piles))


def _children(cards: Iterable[Card]) -> set[Card]:
    return {_CHILD[card] for card in cards if card in _CHILD}


def _parents(cards: Iterable[Card]) -> set[Card]:
    return {_PARENT[card] for card in cards if card in _PARENT}


def _one_lower(cards: Iterable[Card]) -> set[Card]:
    return {other for card in cards for other in _OF_RANK.get(card.rank - 1, ())}


def _one_higher(cards: Iterable[Card]) -> set[Card]:
    return {other for card in cards for other in _OF_RANK.get(card.rank + 1, ())}
