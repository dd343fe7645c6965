"""The concrete meaning of terms. It shares no code with the solver's encoding of them."""
