"""What each command and button does. A button's handler takes a context and its action."""
