"""One served campaign: following its file, recording for its links, and telling each reader."""
