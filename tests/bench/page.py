"""Whether the web client stays smooth under a long transcript. Alone: `cd tests; python -m bench.page`."""

import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from live import Server
from web.browsing import CHROMIUM, NO_CHROMIUM, Visitor, browser

LINES = 10_000
BATCH = 250
SAMPLES = 100
POSE = ":leans on the rail, watches the freight lifts climb, and says nothing for a while. " * 3
_NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
_SCROLL = "document.querySelector('.pane').scrollBy(0, -400)"


def page(_options=None):
    """The web client's work for a pose, a key and a scroll: when new, and after 10,000 lines.

    It is processor time on the page's own thread, where a frame has 16.7 ms.
    """
    if not CHROMIUM:
        return {"Web client": NO_CHROMIUM}
    with TemporaryDirectory() as folder, browser() as chromium:
        server = Server(Path(folder, "game"), Path(folder, "log"), "limits.flood=off")
        try:
            bo = server.start().create("Bo")
            ada = Visitor(chromium.new_context(), server, "/play").create("Ada")
            figures = _measure(ada, bo, "new")
            # In batches, or a slow browser would fall so far behind that the server dropped its output.
            for batch in range(LINES // BATCH):
                bo.send(*[POSE] * (BATCH - 1), f":ends batch {batch}.")
                bo.expect(f"ends batch {batch}.")
                ada.page.locator("#announcer > :last-child", has_text=f"ends batch {batch}.").wait_for()
            return figures | _measure(ada, bo, f"after {LINES:,} lines")
        finally:
            server.close()


def _measure(ada, bo, when):
    page = ada.page
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        page.evaluate(_NEXT_FRAME)
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def pose():
        page.evaluate(
            "void (heard = new Promise(done => new MutationObserver((_, self) => done(self.disconnect()))"
            ".observe(document.getElementById('announcer'), {childList: true})))"
        )
        bo.ask(POSE, "freight lifts")
        page.evaluate("heard")

    ada.type("think ready").editor.focus()
    actions = {
        "pose": pose,
        "key": lambda: page.keyboard.press("a"),
        "scroll": lambda: page.evaluate(_SCROLL),
    }
    figures = {}
    for name, action in actions.items():
        costs, before = [], spent()
        for _ in range(SAMPLES):
            action()
            costs.append(-before + (before := spent()))
        figures[f"Web client, {when}: ms for a {name}, median"] = statistics.median(costs)
        figures[f"Web client, {when}: ms for a {name}, worst"] = max(costs)
    return figures


if __name__ == "__main__":
    for figure, value in page().items():
        print(f"{figure}: {value if isinstance(value, str) else round(value, 1)}")
