"""Python runs this as each of the server's processes starts. It runs whatever a test has left for it."""

import os
from pathlib import Path

if (code := Path(os.environ["FAULTS"], "startup.py")).exists():
    exec(code.read_text(), {"faults": code.parent})
