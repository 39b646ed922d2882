"""A Delta reader with faults that can be switched on, to measure how many the suite catches."""
