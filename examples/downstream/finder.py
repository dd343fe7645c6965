"""The code that this small project ships."""


def find_s(rows: list[list[str]], labels: list[bool]) -> list[str] | None:
    h = None
    for row, positive in zip(rows, labels, strict=True):
        if positive:
            h = [new if old == new else "?" for old, new in zip(h or row, row, strict=True)]
    return h
