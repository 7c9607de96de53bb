"""What a page hands the browser, so that it can play a game with no network."""

from typing import Any

from accounts.player_cookie import player_mark
from games.api.game_state import describe_game
from games.engine.cards import format_cards
from games.play import vault
from games.play.models import Game
from games.play.players import Player


def describe_open_game(game: Game, player: Player) -> dict[str, Any] | None:
    """As table/sync/open-game.js reads it. None unless it is the player's, on an open deal."""
    # A game with a result has ended by the time that its deal is open.
    if not player.owns(game) or game.has_result:
        return None
    if not (record := vault.open_record_of(game, player)):
        return None
    return {
        "player": player_mark(player.user) if player.user else "",
        "game": describe_game(game, player),
        "cards": format_cards(record.cards),
        "actions": " ".join(record.actions),
    }
