"""The kept answers that today's code changes on purpose. See docs/developers/releases.md."""

from tests.releases.answers import Correction

CORRECTIONS: list[Correction] = [
    Correction(
        ("0.1.0",),
        r"players/ada/games/ as ada|me/export/ as bob",
        r"body\.(results\.2|games\.7)\.(status|seconds|undos|ended_at)",
        "A game past its deadline has expired, settled or not. These two routes said it went on.",
    ),
    Correction(
        ("0.1.0",),
        r"GET /statistics/ as ada",
        "status",
        "An account's statistics are on its profile, and this address leads there.",
    ),
    Correction(
        ("0.1.0",),
        r"/share/",
        r"body\.text",
        "A shared loss leads with its runs, and any result names its hints and undos.",
    ),
    Correction(
        ("0.1.0",),
        r"challenges/rvj6ebuzqs8iiy4etmz8/",
        r"body\.(version|histogram\.0\.count)",
        "The upgrade makes a game on this live board assisted, so the board has changed.",
    ),
    Correction(
        ("0.1.0",),
        r"players/dee/",
        r"body\.statistics\.0\.mean_score",
        "That game is dee's, and an assisted game's score counts in no figure.",
    ),
    Correction(
        ("0.1.0",),
        r"/games/|me/export/",
        r"body\..*pure",
        "A copy is not pure: its record does not say which actions were hinted.",
    ),
]
