"""JSON Merge Patch (RFC 7386), which is all that a client needs to keep a view current."""

from typing import Any

Json = dict[str, Any]


def merged(target: Json, patch: Json) -> Json:
    """A new value that shares its untouched parts with `target`."""
    result = dict(target)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict):
            inner = result.get(key)
            result[key] = merged(inner if isinstance(inner, dict) else {}, value)
        else:
            result[key] = value
    return result
