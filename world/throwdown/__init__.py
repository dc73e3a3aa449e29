"""The game: plain synchronous Python with no sockets, SQL, wall clock or global randomness."""
