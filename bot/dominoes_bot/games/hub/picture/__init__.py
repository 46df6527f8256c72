"""The pictures of Mexican Train and Chicken Foot, which grow from a central double, the hub."""
