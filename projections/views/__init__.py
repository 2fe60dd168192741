"""What each question about a campaign gets as its answer."""
