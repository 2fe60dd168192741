"""What the log means to a reader: sheets, recaps and statistics. Never decides. Private."""
