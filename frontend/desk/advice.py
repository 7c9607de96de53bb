"""What a reviewer should make of each kind of signal."""

from games.fairplay.models import Signal

Kind = Signal.Kind

_BY_ODDS = (
    "If that number is over a million, it is cheating, and Bar also covers their newer games. If "
    "it is less, skip the case for a few days, because a cheat’s number keeps growing."
)

ADVICE: dict[str, str] = {
    Kind.FORESIGHT: (
        "If that number is over a million, the player knew the cards. If it is less, step through "
        "the game, and clear it if the moves make sense without the blue cards."
    ),
    Kind.FORESIGHT_TOTAL: _BY_ODDS,
    Kind.FORM: (
        "This is what happens when someone learns the cards elsewhere, tries many games and plays "
        f"the best. Each game, and its charts, look honest by themselves. {_BY_ODDS}"
    ),
    Kind.TOO_GOOD: (
        "A win this short almost always comes from a program that saw the cards. Dealing and "
        "undoing at the start can hide that from the Foresight chart. Disqualify it, unless the "
        "player has other wins that are nearly as short and look honest."
    ),
    Kind.ENGINE_PLAY: (
        "Someone who matches far more than a good player would is copying the program, which is "
        "cheating. Disqualify these games, or bar the player. Step through the marked moves to see "
        "each beside the program’s."
    ),
    Kind.PACE: (
        "No person moves like this for a whole game. If Think time is flat or under half a second "
        "throughout, a program played."
    ),
    Kind.COPIED: (
        "Two people almost never make the same 40 moves. The later game is the copy, so "
        "disqualify it. Being copied is no fault, unless the two accounts are linked."
    ),
    Kind.LINKED: (
        "A family may share a computer, so this alone is no reason to act. With Copied line or "
        "Foresight, it means that one account looked at the cards for the other. Then "
        "disqualify this game, and open a case on the other account to disqualify its game too."
    ),
    Kind.RETURNED: (
        "It may be the barred player again, or somebody in their home. Act only if the games show "
        "cheating too."
    ),
}
