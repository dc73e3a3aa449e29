"""The `throwdown` command's entry point."""

import sys


def run() -> None:
    try:
        from throwdown_server.cli.main import main  # here, so that Ctrl-C while it loads is no traceback

        main(prog_name="throwdown")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
