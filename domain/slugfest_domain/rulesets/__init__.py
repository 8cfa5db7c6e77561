"""The games that ship with Slugfest. Each is found through its entry point, never imported by name."""
