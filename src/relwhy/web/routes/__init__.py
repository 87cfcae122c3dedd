"""The API, one module for each page of the app."""
