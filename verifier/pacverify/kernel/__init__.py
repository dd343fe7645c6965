"""The rules, the encoding and the solvers: the only maker of `proved`."""
