"""A real site and its players, for the fault tests and the service's benchmark."""
