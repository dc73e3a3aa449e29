"""Fights need many fitting lines in a row, which a fuzzer of all commands seldom types."""

from fuzz.choices import TEXTS

_BEATS = (*[0] * 20, *[2] * 10, 200, 700)
_FIGHTERS = ("Ada", "Bo", "Gil", "Wizard")
_FOES = (*_FIGHTERS, "Ada", "Bo", "Auditor", "Partner")
_DECLARATIONS = (
    *("+challenge {foe}=Blaster/{text}", "+challenge {foe}=Persuasion", "+test {foe}=odds/{text}"),
    *("+attack {foe}/{text}", "+attack {foe}, {other}", "+roll Dodge vs {foe}/Blaster"),
    "+ooc-agree {foe}={text}",
)
_ANSWERS = (
    "+throw {fingers}",
    "+throw {fingers}",
    "+throw {foe}={fingers}",
    "+defend",
    "+pass",
    "+ooc-agree",
)
_INTERRUPTIONS = (
    *("+ooc-agree/winner {foe}/{fingers}={text}", "+gm/rule {foe}/{other}={text}", "+defend no gear"),
    *("+concede", "+withdraw", "+decline", "+conflict", "+repose", "+stance fight", "+stance off"),
    *("+gm/for {foe}=+throw {fingers}", "+gm/bonus {foe}={fingers}/{text}", "+gm/wake {foe}", "+heal {foe}"),
    *("+block Bo", *["+unblock Bo"] * 3, "Practice", *["Out"] * 4, "+reset", "QUIT", ":{text}", "@reload"),
    *("+npc/add Auditor", "+npc/remove Auditor", "+gear/give {foe}=Laser Pistol", "+sheet/clear {foe}"),
)
_MOVES = (_DECLARATIONS, _ANSWERS, _ANSWERS, _INTERRUPTIONS)


def conflicts(game, choices):
    own = [one for one in game.commands if ".conflict." in one.run.__module__]
    while choices:
        who, form = choices.of(_FIGHTERS), choices.of(choices.of(_MOVES))
        words = {"foe": choices.of(_FOES), "other": choices.of(_FOES), "fingers": choices.below(6)}
        move = form.format(text=choices.of(TEXTS), **words)
        game.type(who, choices.line(choices.of(own)) if choices.below(5) == 4 else move)
        game.wait(choices.of(_BEATS))
