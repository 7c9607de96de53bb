"""A verdict as the case page sends it."""

from typing import NamedTuple

from django import forms

from accounts.models import User
from frontend.desk.case_page import CasePage
from games.fairplay.access import verdicts_around
from games.fairplay.actions import judging
from games.fairplay.effects import Effects
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Case, Report, Verdict

Kind = Verdict.Kind
ON_GAMES = (Kind.DISQUALIFY, *Verdict.BARS)


class VerdictChoice(NamedTuple):
    value: str
    label: str
    key: str
    effect: str
    name: str = ""  # a league's
    changes_games: bool = False


_VERDICTS = (
    VerdictChoice(
        Kind.UPHOLD, "Refuse appeal", "F", "Lets “{appealed}” stand, and tells the player."
    ),
    VerdictChoice(
        Kind.CLEAR, "Clear", "C", "Dismisses the signals and reports. The player is not told."
    ),
    VerdictChoice(
        Kind.DISQUALIFY,
        "Disqualify",
        "D",
        "Takes the ticked games off the boards, and counts them as losses. It suits a game or two. "
        "The player is told.",
    ),
    VerdictChoice(
        Kind.BAR,
        "Bar",
        "B",
        "Keeps all their games, past and future, off the boards until you reverse it. It suits "
        "cheating on several days. They are told, and can still play.",
    ),
    VerdictChoice(Kind.SUSPEND, "Suspend", "S", "Bars them, and stops them playing."),
    VerdictChoice(Kind.RENAME, "Rename", "R", "Replaces their username with a neutral one."),
)


def choices_in(details: CasePage) -> list[VerdictChoice]:
    """Only those that can be given, and would change something."""
    appealed = details.appeal and details.appeal.verdict
    choices = [
        choice._replace(
            effect=choice.effect.format(appealed=appealed), changes_games=choice.value in ON_GAMES
        )
        for choice in _VERDICTS
        if not details.objection(Kind(choice.value))
    ]
    if len(details.disqualified) == details.record["games"]:
        choices = [choice for choice in choices if choice.value != Kind.DISQUALIFY]
    if details.case.is_open:
        choices += [_ban(report, "" if n else "L") for n, report in enumerate(details.bannable)]
    if appealed:
        choices.insert(0, _reversal(appealed, details)._replace(label="Grant appeal", key="G"))
    return choices


def history_in(details: CasePage) -> list[tuple[Verdict, VerdictChoice | None]]:
    """Each verdict, with the choice that reverses it unless granting the appeal is that."""
    appealed = details.appeal and details.appeal.verdict
    return [
        (v, None if v.is_reversed or v.reverses or v == appealed else _reversal(v, details))
        for v in details.verdicts
    ]


def _ban(report: Report, key: str) -> VerdictChoice:
    effect = "Gives the league a neutral name if it still has this one, and stops it coming back."
    return VerdictChoice(
        f"{Kind.BAN_NAME}:{report.pk}", "Ban name", key, effect, report.league_name
    )


def _reversal(verdict: Verdict, details: CasePage) -> VerdictChoice:
    effect = f"Reverses the verdict “{verdict}”."
    standing = (v for v in details.verdicts if v.kind in Verdict.SANCTIONS and not v.is_reversed)
    if others := [f"“{other}”" for other in standing if other != verdict]:
        effect += f" That leaves {', '.join(others)}."
    return VerdictChoice(
        verdict.public_id, "Reverse", "", effect, changes_games=verdict.kind in ON_GAMES
    )


def _is_key(value: str) -> bool:
    return value.isdecimal() and len(value) < 19


class _ResultKeys(forms.TypedMultipleChoiceField):
    def to_python(self, value: list[str] | None) -> list[str]:
        """The page joins them with commas, since Django takes only 1,000 fields."""
        return [key for keys in value or [] for key in keys.split(",") if key]

    def valid_value(self, value: str) -> bool:
        """Any number will do: `judge` keeps only the player's own games."""
        return _is_key(value)


class VerdictForm(forms.Form):
    # A kind of verdict, or else the id of one to reverse. A ban adds a colon and its report's key.
    verdict = forms.CharField(error_messages={"required": "Choose a verdict."})
    note = forms.CharField(required=False)
    results = _ResultKeys(coerce=int, required=False)
    seen = forms.CharField(required=False)

    def effects(self, case: Case) -> Effects | None:
        """None unless that verdict could change how a game counts."""
        verdict = self.cleaned_data["verdict"] if self.is_valid() else ""
        if verdict == Kind.DISQUALIFY:
            return Effects.of_disqualifying(case, self.cleaned_data["results"])
        if verdict in Verdict.BARS:
            return Effects.of_barring(case)
        earlier = verdicts_around(case).filter(kind__in=ON_GAMES, public_id=verdict).first()
        return Effects.of_reversing(case, earlier) if earlier else None

    def give(self, case: Case, reviewer: User) -> Verdict:
        """Raises CannotJudge."""
        if not self.is_valid():
            raise CannotJudge(" ".join(str(errors[0]) for errors in self.errors.values()))
        verdict, _, key = self.cleaned_data["verdict"].partition(":")
        report = case.reports.filter(pk=key).first() if _is_key(key) else None
        fields = {**self.cleaned_data, "verdict": verdict, "report": report}
        return judging.decide(case, reviewer, **fields)
