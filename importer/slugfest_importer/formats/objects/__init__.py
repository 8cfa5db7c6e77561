"""Reads an object of JSON or YAML, in whatever shape its author chose."""
