"""Compare where the pieces are seen with the game, and return one finding: a move, a wait or a mistake.

Explanations are tried in order: the dice or the ? card in view, then a search for lawful moves that fit, and
only then a mistake. Time plays no part here: `confirmation` decides when a finding is acted on.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile

from companion.core.phrases import say
from companion.core.timing import AT_REST, BLIND, PATIENT, PROMPT, SURE, TableStatus
from companion.core.verdicts import Mode, Status, Verdict
from companion.hazzard import rules
from companion.hazzard.instructions import NEEDS_DIE, NEEDS_RIVAL, Do
from companion.hazzard.prompts import prompt
from companion.hazzard.referee import guesses, slips, throws, verdicts
from companion.hazzard.referee.dice import DiceSource
from companion.hazzard.referee.explanations import explanations, search_for
from companion.hazzard.referee.histories import History, pips_to_question, shared_length, strays, then
from companion.hazzard.referee.missed_turns import before_throw
from companion.hazzard.referee.patrols import likely_patrol
from companion.hazzard.referee.search import Search
from companion.hazzard.referee.state import HazzardFinding, HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from vision.readings import Cause

KNOCKED_OVER = 3
"""This many pieces out of place at once are taken for an accident, not for a broken rule."""
MOST_CANDIDATES = 3
"""A piece that may be on more spaces than this is too poorly seen to be judged."""
NEEDS_PLAYERS = NEEDS_RIVAL | NEEDS_DIE | {Do.BY_HAND}
FINE = Verdict()


def judge(memory: HazzardRefereeState) -> HazzardFinding:
    finding = _weighed(memory)
    if not finding.history and finding.table is not TableStatus.DIFFERS:
        finding = _wrong_on_every_candidate(memory) or finding
    # After the camera was blind, a car that is still hidden may have moved too. Wait a little longer for it
    # to come into view before recording anything.
    lost_sight = memory.state.in_race and memory.mode is Mode.CATCHING_UP and memory.may_miss_rolls
    if (
        finding.history
        and lost_sight
        and memory.unplaced.intersection(memory.observation.hidden(memory.state))
    ):
        return replace(finding, after=max(finding.after, PATIENT))
    return finding


def _weighed(memory: HazzardRefereeState) -> HazzardFinding:
    """The dice and the card in view come first, then the pieces' moves, and only then a mistake."""
    state, observation = memory.state, memory.observation
    if finding := throws.told_by_table(memory):
        return finding
    # Outside a race, and while an instruction is done by hand, no position is wrong.
    if not state.in_race or state.expects == Verb.DONE:
        return _idle(memory)
    if memory.mode is Mode.GUIDING and not memory.unplaced.isdisjoint(observation.out_of_place(state)):
        return verdicts.guide(memory)
    search = search_for(memory)
    has_throw = bool(memory.throws.waiting) and state.expects == Verb.ROLL and not state.player.device
    if has_throw and not memory.unseen_patrols:
        is_certain = (
            memory.throws.is_this_turns and memory.mode is Mode.FOLLOWING and not memory.throws.replaced
        )
        finding = throws.begin_turn(memory, search, even_if_wrong=is_certain)
    else:
        finding = throws.review_turn(memory, search)
    if finding := finding or before_throw(memory, search):
        return finding
    found = explanations(memory, search)
    finding = _moved_on(memory, found) if found else None
    if not finding and has_throw:
        finding = throws.begin_turn(memory, search, even_if_wrong=True)
    if finding := finding or _closed_by_throw(memory):
        return finding
    if not found or (memory.roll_came_early and _unfinished(memory)):
        return _unexplained(memory, search)
    return _nothing_wrong(memory)


def _wrong_on_every_candidate(memory: HazzardRefereeState) -> HazzardFinding | None:
    """A piece that is on one of a few spaces, all of them wrong, is named as if it were on the likeliest."""
    observation = memory.observation
    for piece in observation.hidden(memory.state):
        spaces = observation.candidates.get(piece, ())
        # A single candidate is a faint likeness, and the piece itself may be anywhere.
        if 1 < len(spaces) <= MOST_CANDIDATES and not memory.tracks.has_lookalike_among(piece, spaces):
            supposed = (replace(memory, observation=observation.placing(piece, at)) for at in spaces)
            mistakes = list(takewhile(partial(_accuses, piece), map(_weighed, supposed)))
            if len(mistakes) == len(spaces):
                return mistakes[0]
    return None


def _accuses(piece: str, finding: HazzardFinding) -> bool:
    return finding.verdict.status is Status.MISTAKE and piece in finding.about


def _moved_on(memory: HazzardRefereeState, found: list[History]) -> HazzardFinding | None:
    """One ambiguous turn is asked about. Once play has gone past it, the likeliest is taken as a guess."""
    new = found[0][shared_length(memory.history, found[0]) :]
    turns = sum(step.verb == Verb.POLICE for step in new)
    has_card = any(step.verb == Verb.CARD for step in new)
    has_gone_on = (
        turns > 1 or has_card or memory.throws.waiting or (turns and strays(found[0], memory.observation))
    )
    if len(found) > 1 and not has_gone_on:
        return verdicts.which_history(memory, found)
    history = guesses.marked(memory, found)
    may_be_passing = any(step.is_inferred_throw for step in new) or memory.unseen_patrols
    finding = verdicts.taking(memory, history, SURE if has_card else AT_REST if may_be_passing else 0.0)
    return finding if finding.verdict.changes_game else None


def _closed_by_throw(memory: HazzardRefereeState) -> HazzardFinding | None:
    """The next throw ends a turn whose police car may stay, or cannot be seen."""
    state, observation = memory.state, memory.observation
    if not memory.throws.waiting or state.expects != Verb.POLICE:
        return None
    if POLICE in observation.hidden(state):
        history = likely_patrol(memory)
        return replace(verdicts.taking(memory, history, BLIND), unseen_patrol=True) if history else None
    if None in rules.police_moves(state).values() and observation.shows(state):
        return verdicts.taking(memory, then(memory.history, f"police {rules.STAY}"), PATIENT)
    return None


def _unfinished(memory: HazzardRefereeState) -> list[str]:
    """The pieces whose move is surely not over."""
    state, observation = memory.state, memory.observation
    pieces = [piece for piece in observation.misplaced(state) if piece != POLICE]
    must_move = state.police_options and not state.setup.house.police_may_stay
    ends = state.police_options if must_move else (state.police, *state.police_options)
    return pieces if observation.allows(POLICE, ends) else [*pieces, POLICE]


def _unexplained(memory: HazzardRefereeState, search: Search) -> HazzardFinding:
    """The finding when no lawful history fits: a question, guidance, or a named mistake."""
    state, observation = memory.state, memory.observation
    if question := _about_card(memory):
        return question
    wrong = strays(memory.history, observation)
    if POLICE in wrong and observation.allows(POLICE, state.police_options):
        wrong.remove(POLICE)
    if memory.roll_came_early:
        wrong = wrong or _unfinished(memory)
    elif memory.throws.waiting and POLICE in _unfinished(memory) and state.turn not in wrong and wrong:
        # The next player has already thrown and moved, so the real slip is the forgotten police move.
        wrong = [POLICE]
    if not wrong:
        return _nothing_wrong(memory)
    undo, astray = verdicts.undo(memory), frozenset(wrong + observation.off_board(state))
    if search.budget.left <= 0 or any(
        piece in memory.unplaced or _was_guessed(memory.history, piece) for piece in wrong
    ):
        return verdicts.guide(memory, SURE)
    if not undo and len(astray) >= KNOCKED_OVER:
        return replace(verdicts.guide(memory, SURE), guides=astray)
    marks = tuple(slips.mark(state, piece, observation) for piece in wrong)
    choices = undo + throws.swapped_dice(memory, search) + verdicts.table_is_right(memory)
    verdict = Verdict(
        Status.QUESTION, verdicts.MOVED_BACK, None, slips.repair(state.board, marks[0]), marks, choices
    )
    # Pieces that are back where they were get a question about undo. But after a new roll they are more
    # likely a slip, so it is named as one.
    if not (undo and state.expects == Verb.ROLL):
        slip = slips.name_slip(memory.history, wrong[0], observation)
        verdict = replace(verdict, status=Status.MISTAKE, text=slip.text, rule=slip.rule, slip=slip.name)
    after = 0.0 if memory.roll_came_early else SURE
    return HazzardFinding(TableStatus.DIFFERS, verdict, after, about=frozenset(wrong))


def _was_guessed(history: History, colour: str) -> bool:
    """Whether the car is where it is in the game by a guess, which nobody can be blamed for."""
    for before, step in reversed(list(pairwise(history))):
        if before.state.turn == colour and step.verb in (Verb.ROLL, Verb.CARD):
            return step.guessed and not step.told
    return False


def _about_card(memory: HazzardRefereeState) -> HazzardFinding | None:
    """A question, if the table may have gone on from a ? card that the camera did not read."""
    state, observation = memory.state, memory.observation
    mover, moved = state.player.colour, observation.misplaced(state)
    if state.expects == Verb.ROLL and moved and not state.player.device:
        pips = pips_to_question(state, memory.visited)
        return verdicts.which_police_die(pips) if pips else None
    if state.expects != Verb.CARD:
        return None
    plain = (card for card in state.cards_left if NEEDS_PLAYERS.isdisjoint(effect.do for effect in card))
    deck_fits = bool(verdicts.fitting_cards(state, observation, plain))
    if mover in moved or POLICE in moved or state.setup.house.tow_occupant or deck_fits:
        has_landed = (mover, state.cars[mover]) in memory.visited or mover not in moved
        if has_landed or POLICE in moved or deck_fits:
            return verdicts.which_card(state, observation)
    return None


def _nothing_wrong(memory: HazzardRefereeState) -> HazzardFinding:
    """Nothing that can be seen is wrong, and there is nothing to write down."""
    state, observation, warning = memory.state, memory.observation, memory.timer.warning
    hidden = observation.hidden(state)
    if fallen := [piece for piece in state.pieces if _has_fallen(memory, piece)]:
        return verdicts.cannot_see(memory, fallen[0])
    if warning and (being_mended := [piece for piece in hidden if piece in warning.about]):
        return replace(verdicts.cannot_see(memory, being_mended[0]), after=PROMPT)
    if warning and not warning.about.isdisjoint(observation.off_board(state)):
        return replace(_mid_move(memory), table=TableStatus.DIFFERS)
    # While a car is being moved, do not complain that the arm hides another piece.
    is_driving = observation.misplaced(state) and not strays(memory.history, observation)
    if (needed := [piece for piece in hidden if _is_needed(memory, piece)]) and not is_driving:
        return verdicts.cannot_see(memory, POLICE if POLICE in needed else needed[0])
    return _mid_move(memory) if observation.out_of_place(state) else _idle(memory)


def _has_fallen(memory: HazzardRefereeState, piece: str) -> bool:
    doubt = memory.observation.doubts.get(piece)
    return doubt is not None and doubt.cause is Cause.FALLEN


def _is_needed(memory: HazzardRefereeState, piece: str) -> bool:
    """Whether the game cannot be checked further until this piece is seen."""
    state = memory.state
    if not memory.observation.places or memory.tracks.known.get(piece) != state.pieces[piece]:
        return True
    if state.expects == Verb.ROLL:
        return memory.source is DiceSource.INFERRED and piece in (state.turn, POLICE)
    return piece == POLICE and state.expects == Verb.POLICE


def _idle(memory: HazzardRefereeState) -> HazzardFinding:
    state = memory.state
    if not state.turn or (state.player.device and state.expects != Verb.CARD):
        text = prompt(state) if state.expects == Verb.FLIP else None
        return HazzardFinding(TableStatus.AGREES, Verdict(text=text), PROMPT, FINE)
    if memory.dice.trouble and state.expects in (Verb.ROLL, *throws.ONE_DIE):
        return HazzardFinding(TableStatus.AGREES, Verdict(Status.WAITING, memory.dice.trouble), PATIENT, FINE)
    status = Status.FINE if state.expects in (Verb.ROLL, Verb.THROW) else Status.WAITING
    return HazzardFinding(TableStatus.AGREES, Verdict(status, prompt(state)), PROMPT, FINE)


def _mid_move(memory: HazzardRefereeState) -> HazzardFinding:
    state, observation = memory.state, memory.observation
    piece = observation.out_of_place(state)[0]
    if memory.unplaced and not state.dice[1]:
        return verdicts.guide(memory)
    if state.expects in (Verb.ROLL, Verb.DIE) and strays(memory.history, observation):
        return _mid_roll(memory)
    if piece == POLICE and state.expects == Verb.POLICE and piece not in observation.lifted:
        return verdicts.pause(prompt(state))
    driver = state.setup.player(_last_roller(memory.history))
    if undo := verdicts.undo(memory):
        return HazzardFinding(
            TableStatus.MID_MOVE, verdicts.asking_for(memory, piece, verdicts.MOVED_BACK, undo), SURE
        )
    if driver.device:
        text = say("{name} needs a hand.", name=driver.name)
        return HazzardFinding(TableStatus.MID_MOVE, verdicts.asking_for(memory, piece, text))
    accept = verdicts.table_is_right(memory, guiding=True)
    verdict = verdicts.asking_for(memory, piece, say("One more piece has to move."), accept)
    is_bystander = piece not in (driver.colour, POLICE) and piece not in observation.lifted
    return HazzardFinding(TableStatus.MID_MOVE, verdict, SURE if is_bystander else PROMPT)


def _mid_roll(memory: HazzardRefereeState) -> HazzardFinding:
    """The car on turn is on its way, though no roll is known: the dice are real, and were not seen."""
    state = memory.state
    if state.expects == Verb.ROLL:
        here = (state.player.colour, memory.observation.places.get(state.player.colour, ""))
        if pips := memory.pips_to_card or pips_to_question(state, [here]):
            return verdicts.which_police_die(pips, 0.0 if memory.pips_to_card else PATIENT)
    if memory.source is DiceSource.SEEN:
        return verdicts.pause(say("I did not see the dice. Drive on, then move the police car."), SURE)
    return verdicts.pause(
        say("Finish the car's move, then move the police car."), choices=verdicts.undo(memory)
    )


def _last_roller(history: History) -> str | None:
    """Whose turn the pieces on their way belong to."""
    mid_turn = history[-1].state.expects != Verb.ROLL
    return history[-1 if mid_turn or len(history) == 1 else -2].state.turn or history[-1].state.turn
