"""The answers to a reader's questions: the status, the log, an audit, the odds, the feed."""
