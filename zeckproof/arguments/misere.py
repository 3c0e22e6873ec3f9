"""How a theorem's statement says that it is about misère play."""


def in_play(statement: str, misere: bool) -> str:
    """The statement begins with a word, and not with mathematics."""
    if not misere:
        return statement
    return f"In misère play, where the player who has no move wins, {statement[0].lower()}{statement[1:]}"
