from games.api import replays
from tests.support import enter, fetch, play
from tests.vectors import WIN_LINE


def test_a_replay_is_exactly_what_the_player_saw(ada, daily, clock, monkeypatch):
    monkeypatch.setattr(replays, "FRAMES_PER_PAGE", 3)
    actions = ["deal", "undo", *WIN_LINE[:4]]
    seen = [enter(ada, daily)]
    for action in actions:
        clock.shift(10)
        seen.append(play(ada, seen[-1], [action]))

    replay, link = [], f"/api/v1/games/{seen[0]['id']}/positions/"
    while link:
        page = ada.get(link).json()
        replay, link = replay + page["results"], page["next"]

    assert [frame.pop("action") for frame in replay] == [None, *actions]
    assert [frame.pop("elapsed_ms") // 10_000 for frame in replay] == list(range(7))
    assert replay == [{key: game[key] for key in replay[0]} for game in seen]
    assert fetch(ada, seen[0], "positions/?start=7").json() == {"results": [], "next": None}
