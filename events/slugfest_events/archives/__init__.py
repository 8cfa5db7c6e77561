"""Fights as files: archives, transcripts and backups, and the copies that are made from them."""
