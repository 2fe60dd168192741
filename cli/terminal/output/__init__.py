"""What a command answers, and how a terminal shows it."""
