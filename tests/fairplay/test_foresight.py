"""The foresight test: its guarantee, its power and its sentence."""

import subprocess
import sys
from dataclasses import replace
from functools import reduce
from random import Random
from statistics import fmean

import pytest

from games.engine import Command, GameState, Rules, parse_action, read_record, shuffle
from games.fairplay.signals.foresight import Evidence, foresight, weigh
from games.fairplay.signals.foresight.clues import features, observe
from games.fairplay.signals.foresight.evidence import fitted_weights
from games.fairplay.signals.foresight.reveals import reveals
from games.fairplay.signals.thresholds import Thresholds
from tests.vectors import record

WINS = ["a whole win, 1 suits", "a whole win, 2 suits", "a whole win, 4 suits"]
PEEK = [Command.DEAL] * 5 + [Command.UNDO] * 5


def game(name):
    read = read_record(record(name))
    return read.start(), [parse_action(word) for word in read.actions]


def hidden_cards(table):
    """By place: (column, height) for a face-down card, ("stock", cards after it) in the stock."""
    cards = {("stock", i): card for i, card in enumerate(reversed(table.stock))}
    for i, column in enumerate(table.columns):
        cards |= {(i, height): card for height, card in enumerate(column.face_down)}
    return cards


def unseen_places(opening, actions):
    """Worked out apart from the code under test: the places that have always been hidden."""
    state, places = opening, set(hidden_cards(opening.table))
    for action in actions:
        state = state.apply(action)
        places &= set(hidden_cards(state.table))
    return sorted(places, key=str)


def rearranged(opening, changes):
    table, cards = opening.table, hidden_cards(opening.table) | changes
    columns = tuple(
        replace(column, face_down=tuple(cards[i, h] for h in range(len(column.face_down))))
        for i, column in enumerate(table.columns)
    )
    stock = tuple(cards["stock", i] for i in reversed(range(len(table.stock))))
    return GameState(replace(table, columns=columns, stock=stock))


def with_each_card_at(place, opening, unseen):
    """The deals in which each unseen card in turn has swapped into `place`."""
    cards = hidden_cards(opening.table)
    return [rearranged(opening, {place: cards[other], other: cards[place]}) for other in unseen]


def wander(seed, rules, suits, length):
    """Legal actions at random, with many deals and undos."""
    random, actions = Random(seed), []
    opening = state = GameState.start(rules, shuffle(f"wander-{seed}", suits))
    for _ in range(length):
        choices = state.legal_actions() + [Command.UNDO] * 2 * bool(state.history)
        actions.append(random.choice(choices))
        state = state.apply(actions[-1])
    return opening, actions


def evidence_after_first(count, opening, actions, monkeypatch):
    """The evidence part-way through the last action, once `count` of its cards have shown."""

    def cut_short(*args):
        *earlier, last = reveals(*args)
        return [*earlier, last[:count]]

    monkeypatch.setattr("games.fairplay.signals.foresight.evidence.reveals", cut_short)
    return 10 ** weigh(opening, actions).final


@pytest.mark.parametrize(
    ("seed", "rules", "suits"),
    [(1, Rules.CLASSIC, 1), (2, Rules.BICYCLE, 2), (3, Rules.CLASSIC, 4)],
)
def test_a_turned_card_has_a_factor_of_mean_one(seed, rules, suits):
    opening, actions = wander(seed, rules, suits, 40)
    turns = []
    for seq, action in enumerate(actions):
        unseen = unseen_places(opening, actions[:seq])
        shown = set(unseen) - set(unseen_places(opening, actions[: seq + 1]))
        if shown and action is not Command.DEAL:
            turns.append((seq, unseen, *shown))
    assert len(turns) >= 2
    for seq, unseen, place in (turns[0], turns[-1]):
        games = [weigh(o, actions[: seq + 1]) for o in with_each_card_at(place, opening, unseen)]
        assert len({evidence.by_seq[:-1] for evidence in games}) == 1
        factors = [10 ** (evidence.final - evidence.by_seq[-2]) for evidence in games]
        assert fmean(factors) == pytest.approx(1, abs=1e-12)
        assert max(factors) > 1.05


@pytest.mark.parametrize(
    ("name", "peek"),
    [
        ("a deal completes a run", []),
        ("two runs leave from left to right", []),
        ("two runs leave from left to right", PEEK),
    ],
)
def test_each_card_of_one_action_has_a_factor_of_mean_one(name, peek, monkeypatch):
    opening, actions = game(name)
    actions = peek + actions
    unseen = unseen_places(opening, actions[:-1])
    shown = set(unseen) - set(unseen_places(opening, actions))
    # Dealt cards show from left to right, and then the cards that they turned.
    order = sorted(shown, key=lambda place: -place[1] - 1 if place[0] == "stock" else place[0])
    assert len(order) >= 2
    cards = hidden_cards(opening.table)
    for count, place in enumerate(order):
        before = evidence_after_first(count, opening, actions, monkeypatch)
        deals = with_each_card_at(place, opening, unseen)
        # Twins lead to the same evidence, so one deal stands for both.
        one_each = {cards[other]: deal for other, deal in zip(unseen, deals, strict=True)}
        after = {
            card: evidence_after_first(count + 1, deal, actions, monkeypatch)
            for card, deal in one_each.items()
        }
        assert fmean(after[cards[other]] for other in unseen) == pytest.approx(before, rel=1e-12)
        unseen.remove(place)


@pytest.mark.parametrize("seed", range(6))
def test_cards_never_seen_have_no_effect(seed):
    opening, actions = wander(seed, list(Rules)[seed % 2], (1, 2, 4)[seed % 3], 30)
    unseen, cards = unseen_places(opening, actions), hidden_cards(opening.table)
    mixed = Random(seed).sample([cards[place] for place in unseen], len(unseen))
    other = rearranged(opening, dict(zip(unseen, mixed, strict=True)))
    assert other != opening
    assert list(reveals(other, actions)) == list(reveals(opening, actions))
    assert weigh(other, actions) == weigh(opening, actions)


def test_a_card_hidden_again_by_undo_counts_once():
    opening, line = game(WINS[1])
    repeated = [again for action in line[:-1] for again in (action, Command.UNDO, action)]
    actions = [*repeated, line[-1]]
    assert reduce(GameState.apply, actions, opening).is_over
    shown = [reveal.card for step in reveals(opening, actions) for reveal in step]
    assert sorted(shown) == sorted(hidden_cards(opening.table).values())
    by_seq = weigh(opening, actions).by_seq
    assert by_seq[1:-1:3] == by_seq[2:-1:3] == by_seq[3::3]


@pytest.mark.parametrize("name", [*WINS, "bicycle: a whole win"])
def test_it_fires_on_a_solver_that_it_was_not_fitted_on(name):
    opening, actions = game(name)
    evidence = weigh(opening, actions)
    assert (len(evidence.by_seq), evidence.by_seq[0]) == (len(actions) + 1, 0)
    assert foresight(evidence, Thresholds()).fired


def test_play_without_knowledge_loses_evidence():
    games = [weigh(*wander(seed, Rules.CLASSIC, 2, 60)) for seed in range(20)]
    assert 0 <= min(evidence.peak for evidence in games) <= max(e.peak for e in games) < 3
    assert fmean(evidence.final for evidence in games) < 0


@pytest.mark.parametrize(("name", "suits"), list(zip(WINS, (1, 2, 4), strict=True)))
def test_the_weights_were_fitted_for_these_clues(name, suits):
    draws = [observe(reveal) for step in reveals(*game(name)) for reveal in step]
    used = {feature for draw in draws for feature in features(draw.drawn, draw.settings)}
    assert used <= set(fitted_weights(suits))


@pytest.mark.parametrize(
    ("peak", "fired", "words"),
    [
        (0, False, "ordinary luck"),
        (2.999, False, "1 game in 990."),
        (3, True, "1 game in 1,000."),
        (4.567, True, "1 game in 36,000."),
        (400, True, "1 game in 1,000,000,000,000."),
    ],
)
def test_the_reading_gives_the_peak_as_odds(peak, fired, words):
    reading = foresight(Evidence((0, peak, -1)), Thresholds())
    assert (reading.fired, reading.value) == (fired, peak)
    assert reading.detail == {"final": -1, "peak_seq": 1 if peak else 0}
    assert words in reading.sentence


def test_an_operator_sets_the_threshold():
    assert not foresight(Evidence((0, 3.5)), Thresholds(foresight=4)).fired


def test_it_loads_nothing_heavy():
    script = (
        "import sys, games.fairplay.signals.foresight;"
        "sys.exit(bool({'django', 'numpy', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
