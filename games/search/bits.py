"""Sets as the bits of an integer, and hashing."""

from games.search.jit import compiled

HASH_FACTOR = 0x2545F4914F6CDD1D
_SECOND_FACTOR = 0x5851F42D4C957F2D


@compiled
def count_bits(bits: int) -> int:
    count = 0
    while bits:  # compiles to one instruction
        bits &= bits - 1
        count += 1
    return count


@compiled
def lowest_bit(bits: int) -> int:
    return count_bits((bits & -bits) - 1)


@compiled
def bit_length(bits: int) -> int:
    length = 0
    while bits:
        bits >>= 1
        length += 1
    return length


@compiled
def scramble(number: int) -> int:
    bits = number * HASH_FACTOR
    bits = (bits ^ bits >> 32) * _SECOND_FACTOR
    return bits ^ bits >> 29
