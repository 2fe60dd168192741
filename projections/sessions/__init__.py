"""A session as a whole: what stands, what was taken back, and where its dice came from."""
