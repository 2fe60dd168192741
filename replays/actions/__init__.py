"""Actions: what someone asks to record, with ids and typed fields, whatever it came through."""
