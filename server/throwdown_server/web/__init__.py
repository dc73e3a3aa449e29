"""The web client and the public pages."""
