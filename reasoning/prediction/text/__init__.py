"""The next verb in prose: remembered chains of facts, and how their candidates are ranked."""
