"""Measurements, baselines and the fitting of the shipped weights. Each takes its data folder as an argument."""
