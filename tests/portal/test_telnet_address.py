import pytest

from throwdown.testing import Browser, Stage


@pytest.mark.parametrize("port", [0, 4201])
def test_the_front_page_names_only_a_port_that_is_fixed(tmp_path, port):
    with Stage(tmp_path, [f"network.port={port}"]) as stage:
        assert (f"connect to localhost:{port}" in Browser(stage).get("/").text) == bool(port)
