"""Players keep playing while the server is killed under them, and then check it against what they saw."""
