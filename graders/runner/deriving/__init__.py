"""Derives small inputs from an exercise's examples. It runs beside the solution, and never beside a submission."""
