"""The whole service under load. The fault tests use the same servers and clients."""
