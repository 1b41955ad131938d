"""Events, commands and rules that many games need. A game takes them with `game.take`."""
