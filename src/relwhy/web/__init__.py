"""The review app and the HTTP API. Routes parse, call `Project` or `Reader`, and return records."""
