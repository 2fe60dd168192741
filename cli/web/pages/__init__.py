"""What each kind of reader is shown, as HTML."""
