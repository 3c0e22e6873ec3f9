"""Definition 1.2 and Definition 1.6 copied out literally, to hold the rule objects against."""


def five_moves(position):
    """(rule, place, next position) for every move."""
    for place in range(len(position) - 1):
        a, b = position[place], position[place + 1]
        results = []
        if b == a + 1:
            results.append(("merge", (a + 2,)))
        if a == b == 1:
            results.append(("merge ones", (2,)))
        if a == b > 2:
            results.append(("split", (a - 2, a + 1)))
        if a == b == 2:
            results.append(("split twos", (1, 3)))
        if a > b:
            results.append(("switch", (b, a)))
        for name, result in results:
            yield name, place, position[:place] + result + position[place + 2 :]


def long_game_moves(position):
    moves = list(five_moves(position))

    def by(*names):
        return [move for move in moves if move[0] in names]

    return by("switch") or by("merge ones")[:1] or by("split", "split twos")[-1:] or by("merge")[:1]
