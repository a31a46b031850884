"""One judgement of a table that is standing still."""

from dataclasses import replace

from companion.core.doubts import explain
from companion.core.phrases import Phrase, say
from companion.core.verdicts import Mark, Status, Verdict
from companion.hazzard.names import piece_name
from companion.hazzard.narration import prompt
from companion.hazzard.referee import offers, slips
from companion.hazzard.referee.following import LAST_TURN, explanations
from companion.hazzard.referee.histories import History, pips_to_question, stops, strays
from companion.hazzard.referee.state import BLIND, PATIENCE, WAIT, Alarm, HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb

KNOCKED_OVER = 3  # So many pieces out of place at once are an accident, not a slip.
_MOVED_BACK = say("The pieces are back where they were. Take the move back?")

Judgement = tuple[HazzardRefereeState, Verdict]


def judge(memory: HazzardRefereeState, now: float) -> Judgement:
    state, observation = memory.state, memory.observation
    if not state.in_race:
        return memory, Verdict(text=prompt(state) if state.expects and memory.is_long_pause(now) else None)
    out_of_place = {*observation.misplaced(state), *observation.off_board(state)}
    if memory.astray & out_of_place:
        return _guide(replace(memory, astray=memory.astray | out_of_place))
    memory = memory.having_seen()
    observation = observation.settled_by_rules(state)
    found = explanations(memory, observation)
    if not found:
        return _unexplained(memory, now)
    if len(found) > 1:
        return _in_time(memory, offers.which_history(memory, found), now)
    if memory.rewrite(found[0]) != (0, ()):
        return _follow(memory, found[0], now)
    return _unexplained(memory, now) if memory.hurried and _unfinished(memory) else _at_peace(memory, now)


def take(memory: HazzardRefereeState, history: History, now: float) -> Judgement:
    """Write down what the table shows. Its last turn stays open, in case a piece travels on."""
    take_back, actions = memory.rewrite(history)
    if memory.guesses:
        revisable = memory.revisable - take_back + len(actions)
    else:
        revisable = next(age for age, step in enumerate(reversed(history)) if step.told or age == LAST_TURN)
    last_turn = history[len(history) - revisable :]
    memory = replace(
        memory.changed_to(history, now, revisable=revisable),
        guesses=memory.guesses if revisable else 0,
        real_dice=any(step.is_worked_out_roll for step in last_turn) or memory.real_dice,
        visited=memory.visited if memory.guesses else memory.visited & stops(history[-1:]),
    )
    return memory, replace(WAIT, actions=actions, take_back=take_back)


def _follow(memory: HazzardRefereeState, history: History, now: float) -> Judgement:
    state = history[-1].state
    if not state.in_race and now < memory.since + PATIENCE:  # The end of a race is never revised.
        return memory, WAIT
    memory, taken = take(memory, history, now)
    if state.in_race and memory.observation.shows(state):
        memory, taken = replace(memory, agreed=0), replace(taken, status=Status.FINE)
    return replace(memory, alarm=None), taken


def _in_time(memory: HazzardRefereeState, verdict: Verdict, now: float) -> Judgement:
    """Speak up only once the table has stood so for a while."""
    return memory, verdict if now >= memory.since + PATIENCE else standing(memory)


def standing(memory: HazzardRefereeState) -> Verdict:
    """What to show while there is nothing new to judge: whatever was being said."""
    return WAIT if memory.verdict.status == Status.FINE else memory.verdict


def _guide(memory: HazzardRefereeState) -> Judgement:
    state, observation = memory.state, memory.observation
    piece = next(
        piece
        for piece in state.pieces
        if piece in observation.misplaced(state) + observation.off_board(state)
    )
    lining_up = state.dice[1] == 0
    verdict = _asking(
        memory,
        say("Line up for the race.") if lining_up else say("Let's put the pieces where they belong."),
        Mark(piece, observation.places.get(piece), state.pieces[piece]),
    )
    return replace(memory, alarm=None), replace(verdict, choices=offers.table_is_right(memory, guiding=True))


def _asking(memory: HazzardRefereeState, text: Phrase, move: Mark) -> Verdict:
    return Verdict(Status.WAITING, text, repair=slips.repair(memory.state.board, move), marks=(move,))


def _unfinished(memory: HazzardRefereeState) -> list[str]:
    """The pieces whose move is surely not over."""
    state, observation = memory.state, memory.observation
    pieces = [piece for piece in observation.misplaced(state) if piece != POLICE]
    must_move = state.police_options and not state.setup.house.police_may_stay
    ends = state.police_options if must_move else (state.police, *state.police_options)
    return pieces if observation.allows(POLICE, ends) else [*pieces, POLICE]


def _unexplained(memory: HazzardRefereeState, now: float) -> Judgement:
    state, observation = memory.state, memory.observation
    roll_is_held = memory.held_at is not None and now < memory.held_at + BLIND
    if roll_is_held or (now < memory.since + PATIENCE and not memory.hurried):
        return memory, standing(memory)
    if question := _about_card(memory):
        return memory, question
    wrong = strays(memory.history, observation)
    if POLICE in wrong and observation.allows(POLICE, state.police_options):
        wrong.remove(POLICE)
    if memory.hurried:
        wrong = wrong or _unfinished(memory)
    if not wrong:
        return _at_peace(memory, now)
    undo = offers.undo(memory)
    if not undo and len(wrong + observation.off_board(state)) >= KNOCKED_OVER:
        return _guide(replace(memory, astray=frozenset(wrong + observation.off_board(state))))
    marks = tuple(slips.mark(state, piece, observation) for piece in wrong)
    repair, choices = slips.repair(state.board, marks[0]), undo + offers.table_is_right(memory)
    if undo and state.expects == Verb.ROLL:  # After a new roll, it is more likely a slip than a wish.
        return memory, Verdict(Status.QUESTION, _MOVED_BACK, repair=repair, marks=marks, choices=choices)
    goes_on = memory.alarm and not memory.alarm.pieces.isdisjoint(wrong)
    alarm = Alarm(frozenset(wrong), memory.alarm.raised_at if memory.alarm and goes_on else now)
    slip = slips.name_slip(memory.history, wrong[0], observation)
    verdict = Verdict(
        Status.MISTAKE,
        slip.text,
        slip.rule,
        repair,
        marks,
        choices,
        slip=slip.name,
        raised_at=alarm.raised_at,
    )
    return replace(memory, alarm=alarm), verdict


def _about_card(memory: HazzardRefereeState) -> Verdict | None:
    """A question, if the table may have gone on from a ? card that the camera cannot read."""
    state, observation = memory.state, memory.observation
    mover, moved = state.player.colour, observation.misplaced(state)
    if state.expects == Verb.ROLL and mover in moved and not state.player.device:
        pips = pips_to_question(state, memory.visited)
        return offers.which_police_die(pips) if pips else None
    card_may_explain = mover in moved or POLICE in moved or state.setup.house.tow_occupant
    if state.expects == Verb.CARD and card_may_explain:
        has_landed = (mover, state.cars[mover]) in memory.visited or mover not in moved
        if has_landed or POLICE in moved or offers.fitting_cards(state, observation, state.cards_left):
            return offers.which_card(state, observation)
    return None


def _at_peace(memory: HazzardRefereeState, now: float) -> Judgement:
    """Nothing that can be seen is wrong, and there is nothing to write down."""
    state, observation = memory.state, memory.observation
    hidden = observation.hidden(state)
    if memory.alarm and memory.alarm.pieces.isdisjoint((*hidden, *observation.lifted)):
        memory = replace(memory, alarm=None)
    # A player who is moving a piece is not told about another that their arm hides.
    mid_move = observation.misplaced(state) and not strays(memory.history, observation)
    if hidden and memory.blind_for(now) >= BLIND and not mid_move:
        return memory, _cannot_see(memory, hidden, now)
    if memory.alarm and memory.verdict.status == Status.MISTAKE:  # It is being mended.
        return memory, memory.verdict
    if observation.misplaced(state) or observation.off_board(state):
        return memory, _mid_move(memory, now)
    if hidden:
        return memory, WAIT
    if memory.is_long_pause(now) and not (state.player.device and state.expects != Verb.CARD):
        status = Status.FINE if state.expects == Verb.ROLL else Status.WAITING
        return memory, Verdict(status, prompt(state))
    return memory, Verdict()


def _cannot_see(memory: HazzardRefereeState, hidden: list[str], now: float) -> Verdict:
    state = memory.state
    piece = POLICE if POLICE in hidden else hidden[0]
    text = explain(memory.observation.doubts[piece], {piece: piece_name(piece)})
    last_seen_in_place = all(memory.known.get(piece) == state.pieces[piece] for piece in hidden)
    if state.player.device and (last_seen_in_place or memory.is_long_pause(now)):
        return Verdict(text=text)  # The device plays only while all is fine, and must not be stuck.
    return Verdict(Status.CANNOT_SEE, text, repair=say("You can play on by touch."))


def _mid_move(memory: HazzardRefereeState, now: float) -> Verdict:
    state, observation = memory.state, memory.observation
    piece, *_ = observation.misplaced(state) + observation.off_board(state)
    if state.expects == Verb.ROLL and strays(memory.history, observation):
        return _mid_roll(memory, now)
    if piece == POLICE and state.expects == Verb.POLICE:
        return Verdict(Status.WAITING, prompt(state) if memory.is_long_pause(now) else None)
    move = Mark(piece, observation.places.get(piece), state.pieces[piece])
    driver = state.setup.player(_last_roller(memory.history))
    if undo := offers.undo(memory):
        return replace(_asking(memory, _MOVED_BACK, move), choices=undo)
    if driver.device:
        return _asking(memory, say("{name} needs a hand.", name=driver.name), move)
    if memory.is_long_pause(now) or (
        piece not in (driver.colour, POLICE) and piece not in observation.lifted
    ):
        verdict = _asking(memory, say("One more piece has to move."), move)
        return replace(verdict, choices=offers.table_is_right(memory, guiding=True))
    return WAIT


def _mid_roll(memory: HazzardRefereeState, now: float) -> Verdict:
    """The car on turn is on its way though nobody pressed roll: the dice are real."""
    state = memory.state
    mover = state.player.colour
    pips = pips_to_question(
        state, memory.visited.intersection([(mover, memory.observation.places.get(mover))])
    )
    if pips and now >= memory.since + PATIENCE:
        return offers.which_police_die(pips)
    nudge = say("Finish the car's move, then move the police car. Or tap in the dice.")
    return Verdict(Status.WAITING, nudge if memory.is_long_pause(now) else None, choices=offers.undo(memory))


def _last_roller(history: History) -> str | None:
    """Whose turn the pieces on their way belong to."""
    mid_turn = history[-1].state.expects != Verb.ROLL
    return history[-1 if mid_turn or len(history) == 1 else -2].state.turn or history[-1].state.turn
