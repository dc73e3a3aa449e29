"""+challenge: open totals, sealed fingers, malfunctions on a match, and ties to the defender."""
