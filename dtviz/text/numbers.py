"""How numbers are written, everywhere."""

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def decimal(value: float, places: int = 3) -> str:
    """A score, to the books' three places; a tiny one keeps three digits, a huge one no places.

    >>> decimal(0.24675), decimal(0.0016178), decimal(-0.0)
    ('0.247', '0.00162', '0.000')
    """
    if abs(value) >= 1e12:  # its last digits would be rounding error
        return f"{value:.6g}"
    if 0 < abs(value) < 5 * 10**-places:
        return f"{value:.3g}"
    return f"{value:z.{places if abs(value) < 1e5 else 0}f}"


def amount(value: float) -> str:
    """A weight or a mean: whole when it is whole, otherwise three places or three digits.

    >>> amount(9.0), amount(7 / 15), amount(4201.754), amount(0.000012345)
    ('9', '0.467', '4201.8', '1.23e-05')
    """
    if 0 < abs(value) < 0.1 or abs(value) >= 1e15:
        return f"{value:.3g}"
    return f"{value:z.{1 if abs(value) >= 100 else 3}f}".rstrip("0").rstrip(".")


def exact(value: float) -> str:
    """A threshold or a cell, with every digit that means something.

    >>> exact(0.1 + 0.2), exact(84.0)
    ('0.3', '84')
    """
    return f"{value:z.15g}"


def percent(share: float) -> str:
    """A share of 1, to a tenth of a percent.

    >>> percent(5 / 7)
    '71.4%'
    """
    return f"{share:z.1%}"
