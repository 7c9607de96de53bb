"""What an operator needs of a running site: logs, metrics, health and outages."""
