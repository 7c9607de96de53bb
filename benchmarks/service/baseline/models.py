from django.db import models


class Game(models.Model):
    player_id = models.BigIntegerField()
    seq = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Game {self.pk}"


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    seq = models.PositiveIntegerField()
    action = models.CharField(max_length=4)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_move_per_seq")]

    def __str__(self) -> str:
        return self.action
