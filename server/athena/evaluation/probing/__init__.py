"""`athena eval --probes`: a month of invented mail, and five simulated people who are asked about it."""
