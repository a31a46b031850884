from companion.core.phrases import verbatim
from companion.core.timing import BLIND, LOOK, SURE, Debounced, TableStatus, TimedFinding, Timer
from companion.core.verdicts import Status, Verdict

FINDINGS = {
    ".": TimedFinding(TableStatus.AGREES, Verdict()),
    "x": TimedFinding(
        TableStatus.DIFFERS, Verdict(Status.MISTAKE, verbatim("red")), SURE, about=frozenset({"red"})
    ),
    "y": TimedFinding(
        TableStatus.DIFFERS, Verdict(Status.MISTAKE, verbatim("blue")), SURE, about=frozenset({"blue"})
    ),
    "?": TimedFinding(TableStatus.UNCLEAR, Verdict(Status.CANNOT_SEE), BLIND),
}


def shown(looks):
    """The verdict after each look. A capital letter is that finding, under a hand."""
    timer, verdicts = Timer(0.0), []
    for number, look in enumerate(looks, 1):
        timer, _ = timer.weigh(FINDINGS[look.lower()], number * LOOK, in_view=not look.isupper())
        verdicts.append(timer.shown)
    return verdicts


def alerts(looks):
    return sorted({round(verdict.raised_at / LOOK) for verdict in shown(looks) if verdict.raised_at})


def test_a_mistake_needs_a_second_in_view():
    assert (alerts("xxxx."), alerts("xxxxx")) == ([], [5])


def test_evidence_adds_up_across_passing_hands():
    assert alerts("xx????xXXXXxx") == [13]


def test_a_flicker_only_delays_it():
    assert alerts("xxx.xxx") == [7]


def test_a_misreading_that_comes_and_goes_never_adds_up():
    assert alerts("xx..." * 20) == []


def test_a_warning_stands_under_a_hand_and_sounds_once():
    looks = "xxxxx????.xx"
    assert (alerts(looks), shown(looks)[8].status) == ([5], Status.MISTAKE)


def test_a_mended_mistake_or_another_piece_sounds_anew():
    assert (alerts("xxxxx.....xxxxx"), alerts("xxxxxyyyyy")) == ([5, 15], [5, 10])


def test_it_says_that_it_cannot_see_only_after_an_unbroken_spell():
    assert shown("?" * 20 + "." + "?" * 20)[-1].status is Status.WAITING
    assert shown("?" * 25)[-1].status is Status.CANNOT_SEE


def test_a_value_is_believed_at_its_second_look():
    track, believed = Debounced("a", "a", 0.0), []
    for number, value in enumerate("abacc", 1):
        track = track.see(value, number * LOOK)
        believed.append(track.believed)
    assert believed == list("aaaac")
