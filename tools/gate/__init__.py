"""The parts of the benchmark gate."""
