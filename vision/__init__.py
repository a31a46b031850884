"""Pictures in, readings out. Knows no rules."""
