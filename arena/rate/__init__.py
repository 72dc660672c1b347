"""`arena rate`: the rating of a bot on a fixed scale, from games against the anchors."""
