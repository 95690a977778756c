"""A value goes in and a picture comes out. Views hold no state."""
