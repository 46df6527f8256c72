"""What a table that is over means for its club: the ranking, results, ratings and bests."""
