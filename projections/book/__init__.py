"""The book: all that one reader knows of a campaign, by kind and by person."""
