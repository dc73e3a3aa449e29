"""Tests that read like play, for the built-in features and for plugins. docs/testing.md has the syntax."""

from throwdown.testing.browser import Browser
from throwdown.testing.stage import Stage
from throwdown.testing.transcript import play, run_transcript

__all__ = ["Browser", "Stage", "play", "run_transcript"]
