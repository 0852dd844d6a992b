"""Who does what to whom next, from dated events of earlier days."""
