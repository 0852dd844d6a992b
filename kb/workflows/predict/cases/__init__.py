"""Forecasts for the running cases of an event log."""
