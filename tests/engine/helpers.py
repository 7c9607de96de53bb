from hypothesis import settings
from hypothesis import strategies as st

from games.engine import SUIT_COUNTS, Command, GameState, Rules, parse_action, read_record, shuffle
from tests.vectors import VECTORS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def states_of(data):
    """Every state that a record passes through, the opening first."""
    record = read_record(data)
    states = [record.start()]
    for text in record.actions:
        states.append(states[-1].apply(parse_action(text)))
    return states


# Random play almost never completes a run, so walks also set out from within recorded games.
RECORDED_GAMES = [
    (vector["record"]["suits"], states_of(vector["record"]))
    for vector in VECTORS
    if vector["expect"].get("runs")
]


@st.composite
def walks(draw):
    """A number of suits, and the states of a stretch of legal play, undos included."""
    if draw(st.booleans()):
        suits, states = RECORDED_GAMES[draw(st.integers(0, len(RECORDED_GAMES) - 1))]
        walk = [states[-draw(st.integers(1, len(states)))]]
    else:
        suits = draw(st.sampled_from(SUIT_COUNTS))
        cards = shuffle(str(draw(st.integers(0, 10**6))), suits)
        walk = [GameState.start(draw(st.sampled_from(Rules)), cards)]
    for choice in draw(st.lists(st.integers(0, 255), min_size=8, max_size=30)):
        actions = walk[-1].legal_actions() + ([Command.UNDO] if walk[-1].history else [])
        if actions:
            walk.append(walk[-1].apply(actions[choice % len(actions)]))
    return suits, walk
