"""What every use case is built from: its context, its replies, and the gate for secrets."""
