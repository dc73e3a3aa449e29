"""Backups: each is one zip file of the whole game, in the game folder's backups/."""
