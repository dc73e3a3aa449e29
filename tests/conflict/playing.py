"""Typing several lines at once, and reading what came of them."""

import json


def play(stage, *lines):
    """Each line is `Ada: +attack Bo`. Returns what the last brought its author."""
    return [stage.ask(*line.split(": ", 1)) for line in lines][-1]


def record(stage, number):
    return json.loads(stage.ask("Wizard", f"+conflict/json {number}"))


def pairs(stage, number):
    return [(pair["aggressor"], pair["defender"], pair["ended"]) for pair in record(stage, number)["pairs"]]


def hp(stage, name):
    return json.loads(stage.ask(name, "+sheet/json"))["hp"]


def hard_hit(stage):
    """The next undodged pistol shot lands, for 21 damage."""
    stage.dice.script += [6] * 9 + [1] * 3
