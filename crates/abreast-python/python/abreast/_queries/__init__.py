"""The queries that need no index."""
