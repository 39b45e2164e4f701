"""How much room words take. No font is at hand, so these are generous estimates."""

from unicodedata import east_asian_width

# In ems of the page's typeface, for the faces that saved pictures are set in.
WIDTHS = {
    letter: width
    for letters, width in [
        ("ijlI.,:;'’|/· \xa0", 0.28),
        ("frt()[]-!J", 0.35),
        ("cksvxyz“”–", 0.49),
        ("ABCDEFGHKNOPQRSUVXYZ&", 0.65),
        ("w+−±÷×=<>≥≤←→↑↓", 0.74),
        ("mMW%@…—", 0.88),
    ]
    for letter in letters
}
USUAL, BOLD = 0.56, 1.13


def width_of(text: str, size: float, bold: bool = False) -> float:
    ems = sum(WIDTHS.get(c) or (1 if east_asian_width(c) in "WF" else USUAL) for c in text)
    return ems * size * (BOLD if bold else 1)


def wrapped(text: str, room: float, size: float, bold: bool = False) -> list[str]:
    """Lines that fit the room. A word that is too long has a line to itself."""
    lines: list[str] = []
    for word in filter(None, text.replace("\n", " ").split(" ")):  # never at a no-break space
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= room + 0.01:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
