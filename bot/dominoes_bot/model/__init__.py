"""Plain values that every layer shares: tables, seats, results, ratings and settings."""
