"""A simulated class, for `logitlab demo` and the benchmarks."""
