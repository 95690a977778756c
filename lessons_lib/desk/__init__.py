"""The buyer's desk: a game in which simulated vendors come one at a time, and you decide."""
