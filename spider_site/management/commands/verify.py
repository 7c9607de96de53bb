from typing import Any

from django.core.management.base import CommandError

from games.challenges.models import Challenge
from games.play.models import Game, StoredMove
from games.standings.actions import dailies_to_add_up
from spider_site.management.data_command import DataCommand
from spider_site.operations.verification import differences, one_moment
from spider_site.operations.verification.ladder import players_being_rated


class Command(DataCommand):
    help = (
        "Replays every stored game, and checks positions, scores, boards, standings, puzzles and "
        "the solver's lines. Changes nothing. Exits with 1 if anything differs."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        with one_moment():
            for difference in differences():
                self.stdout.write(difference)
                found += 1
            self.stdout.write(
                f"Games: {Game.objects.kept().count():,}. "
                f"Moves: {StoredMove.secret_rows.count():,}. "
                f"Challenges: {Challenge.objects.count():,}. Differences: {found:,}."
            )
            if erasing := Game.objects.being_erased().count():
                self.stdout.write(
                    f"Games that the worker has yet to erase or anonymise: {erasing:,}."
                )
            if waiting := dailies_to_add_up().count():
                self.stdout.write(
                    f"Dailies that the worker has yet to add up: {waiting:,}. Their placings, "
                    "and the standings for their suit counts, were not checked."
                )
            if players := players_being_rated().count():
                self.stdout.write(
                    f"Players that the worker has yet to rate again or delete: {players:,}. "
                    "Their ratings were not checked."
                )
        if found:
            raise CommandError("What is stored differs from the logs.")
