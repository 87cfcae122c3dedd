"""From documents to observations and facts, on one core or a cluster."""
