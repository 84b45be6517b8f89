"""Content going in and out: importing enemies from other formats, and packing entries for another GM."""
