"""Reading what people type: words, names and values."""
