"""A verdict as the case page sends it."""

from typing import NamedTuple

from django import forms

from accounts.models import User
from frontend.desk.dossier import Dossier, verdicts_around
from games.fairplay.actions import judging
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Case, Verdict

Kind = Verdict.Kind


class Choice(NamedTuple):
    value: str
    label: str
    key: str
    effect: str


_CLEAR = Choice(Kind.CLEAR, "Clear", "C", "Closes the case. The player never hears of it.")
_UPHOLD = Choice(Kind.UPHOLD, "Refuse appeal", "F", "The verdict stands, and the player is told.")
_DISQUALIFY = Choice(Kind.DISQUALIFY, "Disqualify", "D", "Takes the ticked games off the boards:")
_ON_THE_ACCOUNT = (
    Choice(Kind.BAR, "Bar", "B", "Keeps all their games off the boards. They can still play."),
    Choice(Kind.SUSPEND, "Suspend", "S", "Bars them, and stops them playing."),
    Choice(Kind.RENAME, "Rename", "R", "Replaces their username with a neutral one."),
)


def choices_in(dossier: Dossier) -> list[Choice]:
    if not dossier.case.is_open:
        return []
    lenient = [_CLEAR]
    if dossier.pending_appeals:
        appealed = dossier.pending_appeals[0].verdict
        effect = f"Reverses the verdict: {str(appealed).lower()}."
        lenient = [Choice(appealed.public_id, "Grant appeal", "G", effect), _UPHOLD]
    return [*lenient, _DISQUALIFY, *(_ON_THE_ACCOUNT if dossier.case.player else ())]


class _EntryKeys(forms.TypedMultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Any number will do: `judge` keeps only the player's own games."""
        return value.isdecimal() and len(value) < 19


class VerdictForm(forms.Form):
    # A kind of verdict, or else the id of one to reverse.
    verdict = forms.CharField(error_messages={"required": "Choose a verdict."})
    note = forms.CharField(required=False)
    entries = _EntryKeys(coerce=int, required=False)

    def give(self, case: Case, reviewer: User) -> Verdict:
        """Raises CannotJudge."""
        if not self.is_valid():
            raise CannotJudge(" ".join(str(errors[0]) for errors in self.errors.values()))
        chosen, note = self.cleaned_data["verdict"], self.cleaned_data["note"]
        if chosen in Kind.values:
            return judging.judge(case, reviewer, Kind(chosen), note, self.cleaned_data["entries"])
        earlier = verdicts_around(case).filter(public_id=chosen).first()
        if earlier is None:
            raise CannotJudge("This player has no such verdict to reverse.")
        return judging.reverse(earlier, reviewer, note)
