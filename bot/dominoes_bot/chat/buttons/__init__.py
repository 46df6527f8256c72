"""What each button does, by the verb that its id starts with."""
