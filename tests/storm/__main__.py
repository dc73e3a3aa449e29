"""Kills a server again and again under its players, then checks the game against what they saw."""

import argparse
import resource
import signal
import statistics
import sys
from collections import Counter

import attrs

from storm.run import Plan, brewing
from storm.verdicts import VERDICTS

_RANGES = {"players": (2, 2000), "seconds": (1, 3600), "kills": (0, 1000), "pause": (0.01, 60)}
_SHORTEST_TELLING_CALM = 240  # seconds; in less, a process is still warming up
_FLAT_MB_PER_MINUTE = 0.5
_FAULTS_SHOWN = 20


def _plan():
    parser = argparse.ArgumentParser("scripts/storm", description=__doc__)
    for field in attrs.fields(Plan):
        parser.add_argument(f"--{field.name}", type=field.type, default=field.default, help="%(default)s")
    options = vars(parser.parse_args())
    for name, (least, most) in _RANGES.items():
        if not least <= options[name] <= most:
            parser.error(f"--{name} is from {least} to {most}")
    return Plan(**options)


def _tally(counts):
    return ", ".join(f"{number:,} {name}" for name, number in sorted(counts.items())) or "none"


def _report_play(storm, held):
    ledger, weather = storm.ledger, storm.weather
    unseen = ledger.keys.keys() - ledger.seen
    kept = unseen.intersection(token for tokens in held.keys.values() for token in tokens)
    print("Kills:", _tally(weather.kills))
    print("Players logged in at a kill, median:", statistics.median_low(weather.playing_at_kills or [0]))
    print("Seen:", _tally(Counter(token.partition("_")[0] for token in ledger.seen)))
    print("Verdicts seen:", _tally(Counter(fact[1] for fact in ledger.facts if fact[1] in VERDICTS)))
    print("Also:", _tally(ledger.counts + Counter(conflicts=len(held.conflicts))))
    print(f"In doubt: {len(unseen):,} lines that nobody saw, of which {len(kept):,} had run")


def _report_memory(calms):
    """Returns whether it was flat. The first half of a calm is left for warming up."""
    flat = True
    for number, calm in enumerate(calms, 1):
        for process, samples in calm.items():
            seconds, sizes = zip(*samples[len(samples) // 2 :], strict=True)
            slope = statistics.linear_regression(seconds, sizes).slope * 60
            flat &= slope < _FLAT_MB_PER_MINUTE or seconds[-1] < _SHORTEST_TELLING_CALM
            print(
                f"Calm {number}, {seconds[-1]:.0f} s, {process}: {samples[0][1]:.1f} MB at its start,"
                f" {sizes[0]:.1f} half-way, {sizes[-1]:.1f} at its end ({slope:+.2f} MB a minute by then)"
            )
    return flat


def main():
    plan = _plan()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # so the server ends too
    print(plan, flush=True)
    with brewing(plan) as storm:
        storm.rage()
        held, faults = storm.audit()
        _report_play(storm, held)
        flat = _report_memory(storm.weather.calms)
        print("Faults:", _tally(Counter(fault.kind for fault in faults)), flush=True)
        for fault in faults[:_FAULTS_SHOWN]:
            print(f"  {fault.kind}: {fault.detail}")
        storm.roll_back()
        _, planted = storm.audit()
        print("Faults with the database rolled back:", _tally(Counter(fault.kind for fault in planted)))
    if faults:
        sys.exit("The game does not match what its players saw.")
    if not flat:
        sys.exit(f"Memory grew by {_FLAT_MB_PER_MINUTE} MB a minute or more.")
    if not planted:
        sys.exit("The audit did not notice the rollback, so it proves nothing.")


main()
