from mastermind.rules import Color

INITIALS = {color[0]: color for color in Color if color is not Color.PINK} | {"k": Color.PINK}


def pegs(initials):
    """`pegs("rgby")` is red, green, blue, yellow; k is pink."""
    return [INITIALS[initial] for initial in initials]
