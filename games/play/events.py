from django.dispatch import Signal

# Sent with `game`, once, inside the transaction that ends it and while its row is locked.
game_ended = Signal()
