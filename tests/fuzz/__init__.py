"""Coverage-guided fuzzing with atheris, which `scripts/fuzz` runs."""
