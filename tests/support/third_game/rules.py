"""Seven stars: two players take one or two in turn, and whoever takes the last wins."""

from dataclasses import dataclass, replace

from companion.core.game import Illegal, Move, Standing
from companion.core.phrases import say
from companion.core.steps import RuleCard, TableStep, Tutorial


@dataclass(frozen=True)
class Pile:
    players: tuple[str, ...]
    """The first is on turn."""
    stars: int = 7


class Stars:
    name = "stars"
    title = say("Seven stars")
    kit_kind = referee = None

    def start(self, setup):
        return Pile(tuple(setup["players"]))

    def choices(self, state):
        return [f"take {count}" for count in (1, 2) if count <= state.stars]

    def apply(self, state, action):
        if action not in self.choices(state):
            raise Illegal(say("Take one star or two."))
        taken = int(action[-1])
        return Move(action, replace(state, players=state.players[::-1], stars=state.stars - taken), (taken,))

    def is_over(self, state):
        return not state.stars

    def summary(self, state):
        return {"stars": state.stars}

    def standing(self, state):
        winners = () if state.stars else state.players[1:]
        return Standing(self.prompt(state), state.players, winners=winners)

    def prompt(self, state):
        if state.stars:
            return say("{name}, take one star or two.", name=state.players[0])
        return say("{name} took the last star, and wins.", name=state.players[1])

    def tell(self, before, move):
        return ()

    def steps_after(self, before, move):
        return [TableStep(say("Put {n} back in the box.", n=taken), task=taken) for taken in move.events]

    def steps_due(self, state):
        return [TableStep(self.prompt(state), rules=("last",) if state.stars <= 2 else ())]

    def tutorial(self, state):
        return Tutorial(
            goal=(TableStep(say("Take the last star."), task=1),),
            checklist=(TableStep(say("Lay out seven stars."), task=7), TableStep(say("Sit down."))),
            cards=(RuleCard("last", say("The last star"), say("Whoever takes the last star wins."), 1),),
        )

    def press(self, state, button, die):
        raise Illegal(say("This game has no dice."))

    def pips(self, state):
        return 0, 0

    def own_action(self, state, die):
        return None

    def advise(self, state, hand):
        raise Illegal(say("This game has no hints."))


STARS = Stars()
