"""What the games' pictures are made of. A picture is a pure function from a view to PNG bytes.

Lengths are in pixels, and these words mean the same in every picture:

- half: the side of one of a tile's two squares, which is how a tile's size is given;
- pitch: the distance from one thing in a row to the next;
- ink, ground: the colour that is drawn, and the colour that it is drawn on;
- felt, rail: the cloth of a table, and the wood along one of its edges;
- plate: the panel that shows one seat. A band is a rail that holds a row of plates;
- rack, tier: a player's own tiles standing side by side, and one row of them;
- set_top: the highest number in the set, such as 6 in a double-six.
"""
