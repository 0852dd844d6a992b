"""What follows an event in prose: reading the memory, checking its candidates, and wording them."""
