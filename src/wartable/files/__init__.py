"""Reads the files that people write by hand, armies and rule packs alike, however they were saved or typed."""
