"""Where scenes and logs appear in the portal."""

from throwdown.engine import ClientDataReceived, FormScope, Keep, Kind, Registry, anyone, playing
from throwdown.features.scenes import live_pages, log_pages, log_search, scene_forms, scene_pages
from throwdown.features.scenes.in_emit import acting_in
from throwdown.features.scenes.model import Scene


def install(registry: Registry) -> None:
    registry.view("/scenes", scene_pages.running, "scenes.html", needs=(playing,), nav="Scenes", order=10)
    registry.view("/scenes/past", scene_pages.past, "past_scenes.html", needs=(playing,))
    registry.view("/scenes/<int:number>", scene_pages.scene_page, "scene.html", needs=(playing,))
    registry.panel("home", scene_pages.waiting, "own_scenes.html", needs=(playing,), order=10)
    registry.form_commands(scene_forms.start, scene_forms.join, scene_forms.resume, scene_forms.read)
    registry.offer(FormScope, FormScope("scene", acting_in))

    registry.table(
        "core.scene_page", live_pages.OpenScenePage, live_pages.PAGES_BY_ROOM, keep=Keep.CONNECTION
    )
    registry.on(ClientDataReceived, live_pages.follow)
    registry.observe(live_pages.on_message, Kind.POSE, Kind.RULES, Kind.OOC)
    registry.watch(Scene, live_pages.on_scene_changed)

    registry.view("/logs", log_search.logs, "logs.html", needs=(anyone,), nav="Logs", order=70)
    registry.view("/logs/<int:number>", log_pages.log, "log.html", needs=(anyone,))
    registry.view("/logs/<int:number>.txt", log_pages.download, needs=(anyone,))
    registry.panel("character", log_search.of_character, "character_logs.html", needs=(anyone,), order=80)
    for slot in ("front", "home"):
        registry.panel(slot, log_search.recent, "recent_logs.html", needs=(anyone,), order=80)
