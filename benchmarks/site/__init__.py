"""The site under measurement: the product, the floor views, and campaigns to play in."""
