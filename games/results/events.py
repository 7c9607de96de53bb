from django.dispatch import Signal

# Sent with `result`, inside the transaction that ends its game.
result_ended = Signal()
# Sent with `deal`, inside the transaction that stores the house's games on it.
house_played = Signal()
