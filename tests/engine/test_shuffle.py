from games.engine import commitment, shuffle

# Worked out apart from the engine. If this changes, so does every stored seed's deal.
SEED_42 = """
    JD 2S 7C 2S 9D 7D 3C AH KS 3S 2H 4D 2D AC 9H 8H 6C JD 4C QD 5H QS AH 4C AC 9C
    QS QD 6D AS 7S 5H TC 7S JC AS KH TD 3D 2H AD 8C 2C TH 5S 8S 5D KS TS 6S 5S 9S
    QH 8H 2C 7C 9C 6S 8C QC KH 3H TS 6H 4S 3C 8D 4H AD JS JC KD 3H 5C 6C TC 9D TD
    4H JH 7D 3S 5D KC 2D 7H 8D 9H KD 9S 6D KC 7H QC JH QH TH 5C 4S 8S 6H 3D 4D JS
"""


def test_a_seed_always_deals_the_same_cards():
    assert [str(card) for card in shuffle("42", 4)] == SEED_42.split()


def test_fewer_suits_repaint_the_same_order():
    two_suits = SEED_42.replace("D", "S").replace("C", "H")
    assert [str(card) for card in shuffle("42", 2)] == two_suits.split()
    assert [str(card) for card in shuffle("42", 1)] == two_suits.replace("H", "S").split()


def test_a_commitment_is_the_sha256_of_the_seed():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
