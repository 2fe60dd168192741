"""A session as a whole: what stands, where its dice came from, and a reader's secrets beside it."""
