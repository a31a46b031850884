"""The Dukes of Hazzard, by touch."""

from tests.support.screen.playing import HOSTILE, ORDER, act, act_until, begin, hazzard, tally


def tour_hazzard(start):
    with start() as screen:
        begin(screen, hazzard(races=2, **{"police-move": "may"}))
        yield "throw", screen
        act(screen, *ORDER)
        yield "roll", screen
        screen.tap("menu")
        yield "menu", screen
        screen.tap("dice", "car-2")
        yield "real-dice", screen
        screen.tap("police-5")
        screen.wait(5)
        yield "card", screen
        screen.tap("card")
        yield "deck", screen
        screen.tap("enter", "verb-pay")
        yield "amount", screen
        screen.tap("amount-5", "verb-goto")
        yield "goto", screen
        screen.touch(screen.find("board").where("s10"))
        screen.tap("verb-miss", "amount-2")
        yield "instruction", screen
        screen.tap("done")
        screen.wait(5)
        yield "police", screen
        screen.tap("hint")
        screen.finish_work()
        yield "hint", screen
        screen.tap("police s10", "driver-red")
        screen.tap("by+5")
        yield "balance", screen
        screen.tap("ledger")
        yield "ledger", screen
        screen.tap("back", "back", "menu", "coins")
        yield "whose-money", screen
        screen.tap("back", "menu", "pencil", "ahead")
        yield "correct", screen
        screen.tap("back")
        act_until(screen, lambda state: state.expects == "flip")
        yield "race-over", screen
        act_until(screen, lambda state: state.expects is None)
        yield "series-over", screen
        begin(screen, hazzard((HOSTILE, "Anna")), *ORDER[:2], "roll 5 1")
        screen.wait(5)
        yield "two-ways", screen


def tour_family(start):
    with start() as screen:
        begin(screen, hazzard(("Anna", "Bence", "Éva", "Δήμητρα")), *ORDER)
        act(screen, "correct car red s18, car blue s22, car yellow garage2, car green s30, police s27")
        act(screen, "correct money green 20", "roll 3 3")
        screen.wait(5)
        yield "police", screen


def tour_tally(start):
    with start() as screen:
        begin(screen, tally(), *ORDER, "roll 3 5", "tow red blue", "miss yellow 1", "finish green")
        screen.wait(1)
        yield "race", screen
        screen.tap("driver-red")
        yield "notes", screen
        screen.tap("tow")
        yield "tow", screen
        screen.tap("blue", "driver-red", "money")
        yield "amount", screen
        screen.tap("amount-30")
        yield "broke", screen
        act_until(screen, lambda state: state.expects is None)
        yield "over", screen
