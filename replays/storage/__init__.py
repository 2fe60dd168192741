"""Files: the campaign's two streams and its snapshots, and the players' log."""
