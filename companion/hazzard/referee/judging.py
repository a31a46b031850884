"""One judgement of a table that is standing still."""

from dataclasses import replace

from companion.doubts import explain
from companion.hazzard.names import piece_name
from companion.hazzard.referee import offers, slips
from companion.hazzard.referee.following import LAST_TURN, explanations
from companion.hazzard.referee.histories import History, pips_to_question, stops, strays
from companion.hazzard.referee.watch import BLIND, PATIENCE, WAIT, Alarm, Watch
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from companion.hazzard.telling import race_prompt
from companion.phrases import Phrase, say
from companion.refereeing import Mark, Status, Verdict

KNOCKED_OVER = 3  # So many pieces out of place at once are an accident, not a slip.
_MOVED_BACK = say("The pieces are back where they were. Take the move back?")

Judgement = tuple[Watch, Verdict]


def judge(watch: Watch, now: float) -> Judgement:
    state, sight = watch.state, watch.sight
    if not state.in_race:
        return watch, Verdict(text=race_prompt(state) if state.expects and watch.is_long_pause(now) else None)
    out_of_place = {*sight.misplaced(state), *sight.off_board(state)}
    if watch.astray & out_of_place:
        return _guide(replace(watch, astray=watch.astray | out_of_place))
    watch = watch.having_seen()
    sight = sight.settled_by_rules(state)
    found = explanations(watch, sight)
    if not found:
        return _unexplained(watch, now)
    if len(found) > 1:
        return _in_time(watch, offers.which_history(watch, found), now)
    if watch.rewrite(found[0]) != (0, ()):
        return _follow(watch, found[0], now)
    return _unexplained(watch, now) if watch.hurried and _unfinished(watch) else _at_peace(watch, now)


def take(watch: Watch, history: History, now: float) -> Judgement:
    """Write down what the table shows. Its last turn stays open, in case a piece travels on."""
    take_back, actions = watch.rewrite(history)
    if watch.guesses:
        revisable = watch.revisable - take_back + len(actions)
    else:
        revisable = next(age for age, step in enumerate(reversed(history)) if step.told or age == LAST_TURN)
    last_turn = history[len(history) - revisable :]
    watch = replace(
        watch.changed_to(history, now, revisable=revisable),
        guesses=watch.guesses if revisable else 0,
        real_dice=any(step.is_worked_out_roll for step in last_turn) or watch.real_dice,
        visited=watch.visited if watch.guesses else watch.visited & stops(history[-1:]),
    )
    return watch, replace(WAIT, actions=actions, take_back=take_back)


def _follow(watch: Watch, history: History, now: float) -> Judgement:
    state = history[-1].state
    if not state.in_race and now < watch.since + PATIENCE:  # The end of a race is never revised.
        return watch, WAIT
    watch, taken = take(watch, history, now)
    if state.in_race and watch.sight.shows(state):
        watch, taken = replace(watch, agreed=0), replace(taken, status=Status.FINE)
    return replace(watch, alarm=None), taken


def _in_time(watch: Watch, verdict: Verdict, now: float) -> Judgement:
    """Speak up only once the table has stood so for a while."""
    return watch, verdict if now >= watch.since + PATIENCE else standing(watch)


def standing(watch: Watch) -> Verdict:
    """What to show while there is nothing new to judge: whatever was being said."""
    return WAIT if watch.verdict.status == Status.FINE else watch.verdict


def _guide(watch: Watch) -> Judgement:
    state, sight = watch.state, watch.sight
    piece = next(piece for piece in state.pieces if piece in sight.misplaced(state) + sight.off_board(state))
    lining_up = state.dice[1] == 0
    verdict = _asking(
        watch,
        say("Line up for the race.") if lining_up else say("Let's put the pieces where they belong."),
        Mark(piece, sight.places.get(piece), state.pieces[piece]),
    )
    return replace(watch, alarm=None), replace(verdict, choices=offers.table_is_right(watch, guiding=True))


def _asking(watch: Watch, text: Phrase, move: Mark) -> Verdict:
    return Verdict(Status.WAITING, text, repair=slips.repair(watch.state.board, move), marks=(move,))


def _unfinished(watch: Watch) -> list[str]:
    """The pieces whose move is surely not over."""
    state, sight = watch.state, watch.sight
    pieces = [piece for piece in sight.misplaced(state) if piece != POLICE]
    must_move = state.police_options and not state.setup.house.police_may_stay
    ends = state.police_options if must_move else (state.police, *state.police_options)
    return pieces if sight.allows(POLICE, ends) else [*pieces, POLICE]


def _unexplained(watch: Watch, now: float) -> Judgement:
    state, sight = watch.state, watch.sight
    roll_is_held = watch.held_at is not None and now < watch.held_at + BLIND
    if roll_is_held or (now < watch.since + PATIENCE and not watch.hurried):
        return watch, standing(watch)
    if question := _about_card(watch):
        return watch, question
    wrong = strays(watch.history, sight)
    if POLICE in wrong and sight.allows(POLICE, state.police_options):
        wrong.remove(POLICE)
    if watch.hurried:
        wrong = wrong or _unfinished(watch)
    if not wrong:
        return _at_peace(watch, now)
    undo = offers.undo(watch)
    if not undo and len(wrong + sight.off_board(state)) >= KNOCKED_OVER:
        return _guide(replace(watch, astray=frozenset(wrong + sight.off_board(state))))
    marks = tuple(slips.mark(state, piece, sight) for piece in wrong)
    repair, choices = slips.repair(state.board, marks[0]), undo + offers.table_is_right(watch)
    if undo and state.expects == Verb.ROLL:  # After a new roll, it is more likely a slip than a wish.
        return watch, Verdict(Status.QUESTION, _MOVED_BACK, repair=repair, marks=marks, choices=choices)
    goes_on = watch.alarm and not watch.alarm.pieces.isdisjoint(wrong)
    alarm = Alarm(frozenset(wrong), watch.alarm.raised_at if watch.alarm and goes_on else now)
    slip = slips.name_slip(watch.history, wrong[0], sight)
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
    return replace(watch, alarm=alarm), verdict


def _about_card(watch: Watch) -> Verdict | None:
    """A question, if the table may have gone on from a ? card that the camera cannot read."""
    state, sight = watch.state, watch.sight
    mover, moved = state.player.colour, sight.misplaced(state)
    if state.expects == Verb.ROLL and mover in moved and not state.player.device:
        pips = pips_to_question(state, watch.visited)
        return offers.which_police_die(pips) if pips else None
    card_may_explain = mover in moved or POLICE in moved or state.setup.house.tow_occupant
    if state.expects == Verb.CARD and card_may_explain:
        has_landed = (mover, state.cars[mover]) in watch.visited or mover not in moved
        if has_landed or POLICE in moved or offers.fitting_cards(state, sight, state.cards_left):
            return offers.which_card(state, sight)
    return None


def _at_peace(watch: Watch, now: float) -> Judgement:
    """Nothing that can be seen is wrong, and there is nothing to write down."""
    state, sight = watch.state, watch.sight
    hidden = sight.hidden(state)
    if watch.alarm and watch.alarm.pieces.isdisjoint((*hidden, *sight.lifted)):
        watch = replace(watch, alarm=None)
    # A player who is moving a piece is not told about another that their arm hides.
    mid_move = sight.misplaced(state) and not strays(watch.history, sight)
    if hidden and watch.blind_for(now) >= BLIND and not mid_move:
        return watch, _cannot_see(watch, hidden, now)
    if watch.alarm and watch.verdict.status == Status.MISTAKE:  # It is being mended.
        return watch, watch.verdict
    if sight.misplaced(state) or sight.off_board(state):
        return watch, _mid_move(watch, now)
    if hidden:
        return watch, WAIT
    if watch.is_long_pause(now) and not (state.player.device and state.expects != Verb.CARD):
        status = Status.FINE if state.expects == Verb.ROLL else Status.WAITING
        return watch, Verdict(status, race_prompt(state))
    return watch, Verdict()


def _cannot_see(watch: Watch, hidden: list[str], now: float) -> Verdict:
    state = watch.state
    piece = POLICE if POLICE in hidden else hidden[0]
    text = explain(watch.sight.doubts[piece], {piece: piece_name(piece)})
    last_seen_in_place = all(watch.known.get(piece) == state.pieces[piece] for piece in hidden)
    if state.player.device and (last_seen_in_place or watch.is_long_pause(now)):
        return Verdict(text=text)  # The device plays only while all is fine, and must not be stuck.
    return Verdict(Status.CANNOT_SEE, text, repair=say("You can play on by touch."))


def _mid_move(watch: Watch, now: float) -> Verdict:
    state, sight = watch.state, watch.sight
    piece, *_ = sight.misplaced(state) + sight.off_board(state)
    if state.expects == Verb.ROLL and strays(watch.history, sight):
        return _mid_roll(watch, now)
    if piece == POLICE and state.expects == Verb.POLICE:
        return Verdict(Status.WAITING, race_prompt(state) if watch.is_long_pause(now) else None)
    move = Mark(piece, sight.places.get(piece), state.pieces[piece])
    driver = state.setup.player(_last_roller(watch.history))
    if undo := offers.undo(watch):
        return replace(_asking(watch, _MOVED_BACK, move), choices=undo)
    if driver.device:
        return _asking(watch, say("{name} needs a hand.", name=driver.name), move)
    if watch.is_long_pause(now) or (piece not in (driver.colour, POLICE) and piece not in sight.lifted):
        verdict = _asking(watch, say("One more piece has to move."), move)
        return replace(verdict, choices=offers.table_is_right(watch, guiding=True))
    return WAIT


def _mid_roll(watch: Watch, now: float) -> Verdict:
    """The car on turn is on its way though nobody pressed roll: the dice are real."""
    state = watch.state
    mover = state.player.colour
    pips = pips_to_question(state, watch.visited.intersection([(mover, watch.sight.places.get(mover))]))
    if pips and now >= watch.since + PATIENCE:
        return offers.which_police_die(pips)
    nudge = say("Finish the car's move, then move the police car. Or tap in the dice.")
    return Verdict(Status.WAITING, nudge if watch.is_long_pause(now) else None, choices=offers.undo(watch))


def _last_roller(history: History) -> str | None:
    """Whose turn the pieces on their way belong to."""
    mid_turn = history[-1].state.expects != Verb.ROLL
    return history[-1 if mid_turn or len(history) == 1 else -2].state.turn or history[-1].state.turn
