"""The terminal client. It draws views and tells stories, and knows no rules."""
