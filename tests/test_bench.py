"""The benchmark keeps up with the game's commands."""

from bench import wide


def test_every_command_has_a_line_in_the_benchmarks_samples():
    _, missing = wide.read_samples()
    assert missing == []
