from django.dispatch import Signal

# With `game_pk`, once a game's grade or its coaching has named its mistakes.
mistakes_found = Signal()
