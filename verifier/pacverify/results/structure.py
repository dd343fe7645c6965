"""What the prover has shown of a learner's update. It decides which fast methods may be used."""

from enum import Flag, auto


class Structure(Flag):
    NONE = 0
    # Each example flips a set of the memory's bits for good, or adds to its numbers, whatever
    # came before. So the update is an intersection, a union or a sum.
    MERGES = auto()
    # h is wrong on an example exactly when that example would change the memory.
    CORRECTS = auto()
    # The memory is a set of concepts, and any that is left in it may be the answer.
    SURVIVORS = auto()
    # Examples are numbers, and h grows around the positives in whatever order they come. It
    # accepts whatever lies, number by number, between two examples that it accepts.
    BOXES = auto()
