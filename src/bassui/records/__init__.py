"""A record, its fields, and many records together."""
