"""Where scenes and logs appear in the portal."""

from throwdown.engine import Registry, anyone
from throwdown.features.scenes import log_pages


def install(registry: Registry) -> None:
    registry.view("/logs", log_pages.logs, "logs.html", needs=(anyone,), nav="Logs", order=70)
    registry.view("/logs/<int:number>", log_pages.log, "log.html", needs=(anyone,))
    registry.view("/logs/<int:number>.txt", log_pages.download, needs=(anyone,))
    for slot in ("front", "home"):
        registry.panel(slot, log_pages.recent, "recent_logs.html", needs=(anyone,), order=80)
