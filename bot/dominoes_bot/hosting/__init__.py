"""Looking after a running bot and its database, for whoever hosts it."""
