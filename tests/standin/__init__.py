"""A stand-in for Discord on loopback, for what only real sockets and a real process can show."""
