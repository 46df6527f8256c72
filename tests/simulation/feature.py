"""What a part of the bot adds to the simulation: things to do, and things that must hold."""


def errand(weight):
    """Mark a method as something that members do. The weight says how often."""

    def mark(method):
        method.weight = weight
        return method

    return mark


class Feature:
    def __init__(self, world):
        self.world = world
        self.facts = world.facts
        self.model = world.model
        self.expect = world.expect

    def learn(self, step):
        """Note what a step did. Every feature learns before any checks."""

    def check(self, step):
        """Hold a step to the rules."""

    def read(self, screen):
        """Hold a message that the step sent or edited to the model."""

    async def look(self):
        """After an errand, open the screens that it may have changed."""

    async def finish(self):
        """Make the checks that come once, at the end of a run."""
