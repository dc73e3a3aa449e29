"""The benchmark, which `scripts/bench` runs. Linux and loopback only."""
