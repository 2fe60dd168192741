"""What the log means to a reader: words, reports, recaps and exports. Never decides. Private."""
