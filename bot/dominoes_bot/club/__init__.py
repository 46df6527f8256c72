"""What a server keeps beyond its tables: results, ratings, bests and settings."""
