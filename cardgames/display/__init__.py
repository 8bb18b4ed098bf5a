"""Drawing, the table widget and charts. No rules."""
