"""How many threads the models may run on."""

from functools import cache

MOST_THREADS = 8


@cache
def cores() -> int:
    """Within a container's quota."""
    import loky  # slow to import, and most questions need no model

    return int(min(loky.cpu_count(), MOST_THREADS))
