"""The steps for the table: what to do before each action, and what a recorded one leaves to be done.

While cards are being laid, no step shows where the programme leads, except gentle mode's warning.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.game import Move
from companion.core.phrases import Phrase, say, say_n, sentences
from companion.core.steps import Cue, TableStep
from companion.herceg import events as event
from companion.herceg import rules
from companion.herceg.card_steps import HEED_MERLIN, already_made, card_steps, card_title, turn_down
from companion.herceg.cards import FACE_DOWN, GUESTS, PIECE, PRINCE, ROUTE, STAR, WHIMSICAL, whim_card
from companion.herceg.checks import any_of, cards_down, row_shows, starting_row_shown
from companion.herceg.coach.advice import gentle_warning
from companion.herceg.names import as_object, whim_name, whim_reminder
from companion.herceg.prompts import ending, prompt
from companion.herceg.row import BACK, Row, parse_row
from companion.herceg.state import HAND, LAST_ROUND, State
from companion.herceg.tasks import CardEdit, Gesture, TableTask, edits_for, falling, places_of
from companion.herceg.tricks import trick_pieces
from companion.herceg.tutorial import rules_needed


def steps_due(state: State) -> list[TableStep]:
    first, *others = *_preparations(state), *_next_action(state)
    return [replace(first, rules=rules_needed(state)), *others]


def steps_after(before: State, move: Move[State]) -> list[TableStep]:
    after = move.state
    match move.action.split():
        case ["whim", whim]:
            return list(_whim(whim, after))
        case ["play", _]:
            return list(_gentle_warning(before, after))
        case ["resolve", _]:  # Only now is it known who runs with the black card.
            return already_made(card_steps(before, move.events), before)
        case ["arrange", *_] if before.setup.tricks_in_programme:
            return already_made(
                [turn_down(replace(TableTask.of(before), row=after.row), before.resolved)], before
            )
        case ["arrange", *_]:
            return [TableStep(say("Put the trick card back in the box."), TableTask.of(after))]
        case ["flip"]:
            return list(_between_rounds(before, move))
        case ["correct", *words] if (row := parse_row(words)) != after.row:
            turn = CardEdit(Gesture.TURN, places_of(row, [PRINCE])[0])
            return [_row_step(HEED_MERLIN, replace(TableTask.of(after), row=row).doing(turn), after.row)]
    return []


def is_gentle_warning(step: TableStep) -> bool:
    return step.waits and step.cue is Cue.OOPS


def _preparations(state: State) -> Iterator[TableStep]:
    table = TableTask.of(state)
    if state.at_start:
        text = say("Does your row look like this? The castle is the deck.")
        yield TableStep(
            text, replace(table, due=None), is_done=starting_row_shown(state.row), skip_if_done=True
        )
    if state.invisible and state.playing_back and not state.playback_begun:
        hidden = range(state.resolved, len(table.cards) - 1)
        lying = replace(table, cards=(*[FACE_DOWN] * hidden.stop, table.cards[-1]), due=None)
        yield TableStep(
            say("Turn cards {first} to {last} face up.", first=hidden.start + 1, last=hidden.stop),
            lying.doing(*(CardEdit(Gesture.SHOW, place, card=table.cards[place]) for place in hidden)),
            is_done=cards_down(range(state.resolved + 1)),
            skip_if_done=True,
            cue=Cue.CARD,
        )


def _next_action(state: State) -> Sequence[TableStep]:
    table = TableTask.of(state)
    match state.expects:
        case None:
            return [_ending(state, replace(table, due=None))]
        case "play":
            return [_laying(state, table)]
        case "resolve" if len(state.runners) == 1:
            return card_steps(state, rules.apply(state, "resolve").events)
        case "resolve":
            task = table.pointing_at(places_of(state.row, state.runners))
            return [TableStep(_black_card(state), task, title=card_title(state, state.resolved))]
        case "whim":
            task = TableTask(cards=(whim_card(state.whims_left[0], face_up=False),))
        case "put":  # Either end will do, and the picture shows one.
            task = table.doing(CardEdit(Gesture.PUT_IN, 0, card=state.set_aside or STAR))
        case "take":
            task = table.pointing_at(
                0 if end == BACK else len(state.row) - 1 for end in rules.ends_to_take_from(state)
            )
        case "arrange":
            task = table.pointing_at(trick_pieces(state.trick or "", state.row))
        case "flip":
            task = table.doing(CardEdit(Gesture.CLEAR, 0))
    return [TableStep(prompt(state), task)]


def _laying(state: State, table: TableTask) -> TableStep:
    place = len(state.programme)
    parts, edits = [prompt(state)], [CardEdit(Gesture.LAY, place)]
    if state.invisible and place > state.resolved:
        parts.append(say("Hide the previous one."))
        edits.append(CardEdit(Gesture.SHOW, place - 1, card=FACE_DOWN))
    hands_shrink = "five-cards" in state.earlier_whims and state.hand_size == HAND
    parts.append(say("Draw back to {count}.", count=HAND) if hands_shrink else say("Then draw another."))
    return TableStep(sentences(*parts), table.doing(*edits), title=card_title(state, place))


def _black_card(state: State) -> Phrase:
    card = state.instruction(state.programme[state.resolved])
    if not card.steps:
        question = say("Choose together who turns round.")
    elif card.turn:
        question = say_n(
            "Choose together who turns and runs {n} step.",
            "Choose together who turns and runs {n} steps.",
            card.steps,
        )
    else:
        question = say_n(
            "Choose together who runs {n} step.", "Choose together who runs {n} steps.", card.steps
        )
    if card.crown:
        return sentences(question, say("The prince does too."))
    return sentences(say("A black card!"), question)


def _ending(state: State, table: TableTask) -> TableStep:
    culprit = places_of(state.row, [state.culprit or ""])
    if state.result == "won":
        task = table.doing(CardEdit(Gesture.ARRIVE, places_of(state.row, [PRINCE])[0], len(state.row)))
        return TableStep(ending(state), task, cue=Cue.CHEER)
    if state.reason == "off-track":
        task = table.doing(falling(state.row, at_the_finish=culprit[-1] > 0))
    elif state.reason == "no-spare-route":
        task = table.pointing_at((0, len(state.row) - 1))
    else:
        task = table.pointing_at(culprit or places_of(state.row, GUESTS))
    return TableStep(ending(state), task, cue=Cue.OOPS)


def _whim(whim: str, after: State) -> Iterator[TableStep]:
    picture, title = TableTask(cards=(whim_card(whim),)), whim_name(whim)
    yield TableStep(whim_reminder(whim), picture, title=title, essential=True, cue=Cue.CARD)
    if whim == "extra-route":
        text = say("When the round ends, one end of the row must be blank.")
        yield TableStep(text, picture, title=title, essential=True)
    elif whim == "fewer-routes" and after.expects != "take":
        yield TableStep(
            say("There is no route at either end, so this whim does nothing."), picture, title=title
        )


def _gentle_warning(before: State, after: State) -> Iterator[TableStep]:
    if trouble := gentle_warning(after):
        place = len(before.programme)
        yield TableStep(
            sentences(trouble, say("Take it back?")),
            replace(TableTask.of(after), due=place).doing(CardEdit(Gesture.CLEAR, place)),
            title=say("Careful, {player}!", player=before.player),
            waits=True,
            cue=Cue.OOPS,
        )


def _between_rounds(before: State, move: Move[State]) -> Iterator[TableStep]:
    table, after = TableTask(before.row, length=move.state.length), move.state
    for each in move.events:
        for text, edit in _changes(each, table.row, before.setup.route_for_guest):
            yield _row_step(text, table.doing(edit), after.row)
            table = table.after(edit)
    if after.result:
        return
    if after.round == LAST_ROUND:
        text = say("The last round begins. The prince must finish in front!")
        yield TableStep(text, table.pointing_at(places_of(table.row, [PRINCE])), essential=True)
    else:
        yield TableStep(say("Round {number} begins.", number=after.round), table)


def _changes(each: object, row: Row, route_for_guest: bool) -> Iterator[tuple[Phrase, CardEdit]]:
    match each:
        case event.Stepped():
            yield (
                say("The dragon swaps with the card in front of him."),
                CardEdit(Gesture.STEP, each.source, each.target),
            )
        case event.DragonAte(card=card):
            (meal,) = edits_for(row, [each])
            yield say("The dragon eats {card}. Take it out, close the gap.", card=as_object(card)), meal
        case event.ExtrasLeft():
            # From the finish backwards, so that a card taken out shifts none of those still to come.
            for place in reversed(places_of(row, WHIMSICAL + GUESTS)):
                name = as_object(row[place])
                if PIECE[row[place]] in GUESTS and not route_for_guest:
                    text = say("Take {card} out of the row, and close the gap.", card=name)
                    yield text, CardEdit(Gesture.TAKE_OUT, place)
                else:
                    text = say("Swap {card} for a blank route from the box.", card=name)
                    yield text, CardEdit(Gesture.REPLACE, place, card=ROUTE)


def _row_step(text: Phrase, task: TableTask, final: Row) -> TableStep:
    """A change that the family may have made before the move was recorded. `final` is the move's row."""
    done = any_of(row_shows(task.done().row), row_shows(final))
    return TableStep(text, task, is_done=done, skip_if_done=True, essential=True, cue=Cue.MOVE)
