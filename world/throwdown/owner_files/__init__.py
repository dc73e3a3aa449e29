"""Reading what a game's owner writes: config.ini and the world folder."""
