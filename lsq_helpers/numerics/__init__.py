"""Input validation and floating-point safeguards, on which the mathematics in `core` relies."""
