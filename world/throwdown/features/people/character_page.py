"""/characters/<name>. Other features add to it through the panel slots `character` and `character side`."""

from urllib.parse import quote, urlencode

from throwdown.engine import FIRST_PAGE, Page, PageNumber, Redirect, Turn, text_size
from throwdown.features.groups import groups_of
from throwdown.features.people.finger import status_of
from throwdown.features.people.lfrp import hook_of
from throwdown.features.people.pictures import shown_pictures
from throwdown.features.people.profiles import PeopleLimits, shown_profile, with_readable_profile
from throwdown.features.people.timezone import clock
from throwdown.features.safety import blocked_by_name, limits_of


def own_page(turn: Turn) -> Redirect:
    return Redirect(f"/characters/{quote(turn.me.name)}")


def character(turn: Turn, name: str, page: PageNumber = FIRST_PAGE) -> dict[str, object] | Redirect | None:
    player = turn.actor is not None
    if (who := with_readable_profile(turn, name)) is None:
        # A visitor gets the same answer for a profile that is not published as for a name that nobody has.
        return None if player else Redirect(f"/login?{urlencode({'next': f'/characters/{quote(name)}'})}")
    profile, blocked = shown_profile(turn, who), blocked_by_name(turn, who)
    fields = list(profile.fields.items())
    shown = Page(page, len(fields), "", len(fields) or 1)
    for_players = player and {
        "status": status_of(turn, who),
        "time": clock(turn, turn.preferences_of(who).time_zone) if profile.shows_time else "",
        "hook": hook_of(turn, who),
        "limits": limits_of(turn, who),
        "groups": groups_of(turn, who),
    }
    return {
        "who": who,
        "own": who.id == turn.actor,
        "same_account": player and who.account == turn.me.account,
        "blocked": blocked,
        "profile": profile,
        "description": "" if blocked else who.description,
        # A field's author gets it twice, once in a form, and that copy is slower to make.
        "fields": shown.of(fields, lambda field: text_size(field[1]) * (3 if who.id == turn.actor else 1)),
        "shown": shown,
        "pictures": shown_pictures(turn, who),
        "most_pictures": turn.settings(PeopleLimits).pictures,
        "for_players": for_players,
        "signed": lambda text: turn.signed(text, who.name),
    }
