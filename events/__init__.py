"""What can happen: events, their encoding, the hash chain and the store."""
