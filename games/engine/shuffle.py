"""What a seed deals. Stored games and published commitments depend on it, so it never changes."""

from hashlib import sha256

from games.engine.cards import PACK_SIZE, Cards, pack


def shuffle(seed: str, suits: int) -> Cards:
    """The pack in dealing order."""
    cards = pack(suits)
    order = sorted(range(PACK_SIZE), key=lambda i: sha256(f"{seed}:{i}".encode()).digest())
    return tuple(cards[i] for i in order)


def commitment(seed: str) -> str:
    """Published while a seed is secret, so that anyone can later check it was not swapped."""
    return sha256(seed.encode()).hexdigest()
