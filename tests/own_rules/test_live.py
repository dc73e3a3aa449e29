"""A kit from `throwdown init` to a sealed bid, over a real socket."""

import subprocess

from live import THROWDOWN


def test_a_challenge_with_bids_on_a_real_server(make_server, tmp_path):
    folder = tmp_path / "game"
    subprocess.run(
        [*THROWDOWN, "init", "--game", folder, "--world", "moves"], check=True, capture_output=True
    )
    server = make_server("rules.beat_seconds=0", folder=folder)
    server.start()
    ada, bo = server.create("Ada"), server.create("Bo")
    ada.ask("+challenge Bo=Hard, bid 2/I take the wheel", "You bid 2 Nerve, in secret.")
    bo.ask("+defend Cool, bid 1", "Ada bid 2 Nerve, and Bo bid 1.")
    ada.expect("the stakes: I take the wheel")
