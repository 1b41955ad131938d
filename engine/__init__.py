"""What happens next: dice, commands, the rules of each game, campaigns and simulation."""
