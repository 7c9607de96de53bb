"""Real sites, servers, browsers and players, for the tests and the benchmarks."""
