"""The server: its pages, its JSON routes, and the store of battles."""
