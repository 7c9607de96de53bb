"""Why a card would suit the player, judged from the scene alone.

A clue names the cards that would land well in some way. A setting names something about the
player's choices that makes such luck more telling, or less. Both name rows of weights.csv.
"""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import Card, Cards
from games.engine.cards import ACE, CARDS_BY_NAME, KING, SUITS, run_length
from games.engine.rules import COLUMNS
from games.fairplay.signals.foresight.reveals import Piles, Reveal, Scene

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


class Draw(NamedTuple):
    """A reveal as a draw from the unseen cards, which are grouped by the clues that name them."""

    dealt: bool
    settings: Names
    copies: dict[Names, int]
    drawn: Names


def as_draw(reveal: Reveal) -> Draw:
    scene = reveal.scene
    if scene.dealt:
        clues, settings = _dealt_clues(scene), _dealt_settings(scene)
    else:
        clues, settings = _turned_clues(scene), _turned_settings(scene)
    named: dict[Card, Names] = dict.fromkeys(reveal.unseen, ())
    for clue, cards in clues.items():
        for card in cards:
            if card in named:
                named[card] += (clue,)
    copies: dict[Names, int] = {}
    for card, names in named.items():
        copies[names] = copies.get(names, 0) + reveal.unseen[card]
    holding = tuple(name for name, holds in settings.items() if holds)
    return Draw(scene.dealt, holding, copies, named[reveal.card])


def features(clues: Names, settings: Names) -> list[str]:
    """The names of the weights that apply to a card."""
    main = (clue for clue in clues if clue in MAIN_CLUES)
    return [*clues, *(f"{clue}, {setting}" for clue in main for setting in settings)]


def _dealt_clues(scene: Scene) -> Clues:
    pile = scene.before[scene.column]
    row = _tails(scene.piles[: scene.column])
    return {
        "dealt on its parent": _children(pile[-1:]),
        "dealt where it fits": _one_lower(pile[-1:]),
        "dealt on its child": _parents(_heads([pile])),
        "dealt a run above its parent": _children(_covered([pile])),
        "dealt beside its parent": _children(_tails(_others(scene.before, scene.column))),
        "dealt after its parent": _children(row),
        "dealt after its child": _parents(row),
        "dealt a king": _OF_RANK[KING],
    }


def _dealt_settings(scene: Scene) -> dict[str, bool]:
    pile, others = scene.before[scene.column], _others(scene.before, scene.column)
    run, face_down = run_length(pile), scene.face_down[scene.column]
    touches = [move for move in scene.moves if scene.column in (move.source, move.target)]
    arrived = bool(touches) and touches[-1].target == scene.column
    return {
        "no moves since the last deal": not scene.moves,
        "column left alone": not touches,
        "column just touched": any(move in touches for move in scene.moves[-2:]),
        "top was uncovered": bool(touches) and not arrived,
        "top came without joining": arrived and run <= touches[-1].size,
        "run could have left": not _parents(_heads([pile])).isdisjoint(_tails(others)),
        "run could have grown": not _children(pile[-1:]).isdisjoint(_heads(others)),
        "an equal top elsewhere": bool(pile) and pile[-1] in _tails(others),
        "run covers a face-down card": run == len(pile) and face_down > 0,
        "column of one run": run == len(pile) and not face_down,
        "long run": run >= LONG_RUN,
        "deep column": face_down >= DEEP,
        "first deal": scene.stock >= FULL_STOCK,
        "last deal": scene.stock <= COLUMNS,
    }


def _turned_clues(scene: Scene) -> Clues:
    tails, heads = _tails(scene.piles), _heads(scene.piles)
    target = [scene.piles[move.target] for move in scene.moves[-1:]]
    moved = [scene.before[move.source][-move.size] for move in scene.moves[-1:]]
    prepared = [scene.piles[i] for move in scene.moves[-2:-1] for i in (move.source, move.target)]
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
        "turned with its parent one run down": _children(_covered(scene.piles)),
        "turned with its child one run down": _parents(_heads(map(_without_run, scene.piles))),
        "turned for the next deal": _parents([scene.next_dealt] if scene.next_dealt else []),
        "turned a king": _OF_RANK[KING],
        "turned an ace": _OF_RANK[ACE],
    }


def _turned_settings(scene: Scene) -> dict[str, bool]:
    gaps = (not pile and not n for pile, n in zip(scene.before, scene.face_down, strict=True))
    settings = {
        "a column is empty": any(gaps),
        "last card of its column": scene.face_down[scene.column] == 1,
        "deep column": scene.face_down[scene.column] >= DEEP,
        "before the first deal": scene.stock >= FULL_STOCK,
        "after the last deal": not scene.stock,
    }
    if not scene.moves:
        return settings
    *earlier, move = scene.moves
    head, onto = scene.before[move.source][-move.size], scene.before[move.target][-1:]
    return settings | {
        "moved to an empty column": not onto,
        "moved off suit": bool(onto) and not head.follows(onto[0]),
        "an equal run stayed": head in _heads(_others(scene.before, move.source)),
        "just after a deal": not earlier,
        "still digging": bool(earlier) and earlier[-1].source == move.source,
        "a join was waiting": not _parents(_heads(scene.piles)).isdisjoint(_tails(scene.piles)),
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
