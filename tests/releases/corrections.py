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
        ("0.1.0", "0.2.0"),
        r"/share/",
        r"body\.text",
        "A shared result is in the words of the pages, and names its hints and undos.",
    ),
    Correction(
        ("0.1.0",),
        r"challenges/rvj6ebuzqs8iiy4etmz8/",
        r"body\.(version|histogram\.0\.count)",
        "The upgrade makes a game on this live board assisted, so the board has changed.",
    ),
    Correction(
        ("0.1.0", "0.2.0"),
        r"players/[^/]+/ as|v1/statistics/",
        r"body\.(statistics|results)\.(length|\d\.(\w+_(score|seconds)|games|wins|win_rate))"
        r"|body\.(statistics|results)\.[1-5]\.(kind|ranked|rules|suits)",
        "Scores are those of wins. A game under way is no loss, so a row may go.",
    ),
    Correction(
        ("0.2.0",),
        r"leagues/\w+/table/",
        r"body\.(me\.rank|entries\.\d\.rank|entries\.[12]\.username)",
        "Equal points are decided by places, and a member with no game has no rank.",
    ),
    Correction(
        ("0.1.0",),
        r"/games/|me/export/",
        r"body\..*pure",
        "A copy is not pure: its record does not say which actions were hinted.",
    ),
]

# What the schema now demands of a reader, on purpose.
NEW_DEMANDS = r"GET /api/v1/leagues/{}/table/ > .* > \.rank > handling null"
