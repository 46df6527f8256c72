"""What players read and see: pure functions from tables and figures to screens."""
