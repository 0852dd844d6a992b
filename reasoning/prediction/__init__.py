"""The numerical parts of prediction: arrays in, arrays out."""
