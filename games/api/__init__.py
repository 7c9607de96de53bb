"""The REST API and the socket. Each view names its serializers, its rate limits and its lanes.

The packages below this one know nothing of HTTP. Pages, above it, share its helpers.
"""
