"""What a reviewer should make of each kind of signal."""

from games.fairplay.models import Signal

Kind = Signal.Kind

_BY_ODDS = (
    "Odds of 1 in a million or more mean cheating, and Bar also covers the games still to come. "
    "With smaller odds, skip the case for a week, because a cheat’s odds keep growing."
)

ADVICE: dict[str, str] = {
    Kind.FORESIGHT: (
        "Odds of 1 in a million or more mean that the player knew the cards. With smaller odds, step "
        "through the game, and clear it if the moves make sense without the blue cards."
    ),
    Kind.FORESIGHT_TOTAL: _BY_ODDS,
    Kind.FORM: (
        "This is what happens when someone learns the cards elsewhere, tries many games and plays "
        f"the best. Each game looks honest by itself. {_BY_ODDS}"
    ),
    Kind.TOO_GOOD: (
        "A win this short usually comes from a program that saw the cards. By itself it can be "
        "luck, so look for a second signal."
    ),
    Kind.ENGINE_PLAY: (
        "Someone who matches far more than a good player would is copying the program, which is "
        "cheating. Step through the marked moves to see each beside the program’s."
    ),
    Kind.PACE: (
        "No person moves like this for a whole game. If Think time is flat or under half a second "
        "throughout, a program played."
    ),
    Kind.COPIED: (
        "Two people almost never make the same 40 moves. The later game is the copy, and the "
        "earlier player may have done nothing wrong."
    ),
    Kind.LINKED: (
        "A family may share a computer, so this alone is no reason to act. With Copied line or "
        "Foresight, it means that one account looked at the cards for the other."
    ),
    Kind.RETURNED: (
        "It may be the barred player again, or somebody in their home. Act only if the games show "
        "cheating too."
    ),
}
