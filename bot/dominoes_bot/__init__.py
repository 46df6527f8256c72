"""Dominoes for Discord: the command line, tables, store, views and Discord edge."""
