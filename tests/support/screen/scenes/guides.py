"""Set-up: both guides from end to end, and the list of kits."""

from companion.kits.sticks import exchange_folder
from hardware.cameras import MockCamera
from tests.support.card_box import DATA, taught
from tests.support.screen.owner import BARE_TABLE, BoardOwner, CardsOwner
from tests.support.screen.playing import enter_instruction


def tour_teach_herceg(start):
    camera = MockCamera(BARE_TABLE)
    with start(camera=camera.open) as screen:
        owner = CardsOwner(screen, camera, DATA / "herceg-a")
        yield from ((stop, screen) for stop in owner.teach_basic_game())
        yield from ((f"extras-{stop}", screen) for stop in owner.add_extras())


def tour_teach_hazzard(start):
    camera = MockCamera(BARE_TABLE)
    with start(camera=camera.open) as screen:
        yield from ((stop, screen) for stop in BoardOwner(screen, camera, DATA / "hazzard-a").teach())


def tour_kits(start):
    with start() as screen:
        screen.tap("set-up")
        yield "set-up", screen
        screen.tap("kits")
        yield "none", screen
        screen.tap("import")
        screen.finish_work()
        yield "nothing-to-import", screen
        store = screen.device.kit_store
        for folder in "herceg-a", "hazzard-a":
            kit = store.import_(taught(folder).folder)
        kit = store.rename(kit, "[b]Δήμητρα-Örs[/b] & {0}")
        store.export(kit, screen.device.folder / "exchange")
        (store.folder / "broken").mkdir()
        screen.tap("look")
        screen.finish_work()
        yield "import", screen
        screen.tap("back")
        yield "list", screen
        screen.tap("kit-pawns-1")
        yield "kit", screen
        screen.tap("export")
        yield "export", screen
        screen.tap("back", "kit-pawns-1", "delete")
        yield "delete", screen
        screen.tap("cancel", "back")
        yield "set-up-done", screen
        screen.tap("teach-herceg")
        screen.finish_work()
        yield "offers", screen
        screen.tap("back", "aim")
        yield "no-camera", screen
        screen.tap("done", "teach-pawns")
        screen.finish_work()
        screen.tap("correct")
        screen.finish_work()
        screen.touch_picture("board", kit.setup["board"]["space"][6]["at"])
        screen.tap("zoom-in")
        yield "mend-space", screen
        screen.tap("remove")
        yield "gap", screen
        screen.tap("undo")
        screen.finish_work()
        for _ in range(5):
            screen.tap("next")
            screen.finish_work()
        screen.tap("add")
        enter_instruction(screen, "pay-each 5, again")
        yield "cards", screen
        screen.tap("leave", "teach-pawns")
        screen.finish_work()
        screen.wait(30)
        yield "unfinished", screen


def tour_slips(start):
    camera = MockCamera(BARE_TABLE)
    with start(camera=camera.open) as screen:
        owner = CardsOwner(screen, camera, DATA / "herceg-a")
        yield from ((stop, screen) for stop in owner.slip_in_naming())
        screen.app.go_home()
        yield from ((stop, screen) for stop in owner.mend_in_play(lambda label: None))


def tour_board_from_photo(start):
    with start() as screen:
        owner = BoardOwner(screen, None, DATA / "hazzard-a")
        yield from ((stop, screen) for stop in owner.map_from_photo(exchange_folder(screen.device.folder)))


def tour_new_card(start):
    camera = MockCamera(BARE_TABLE)
    with start(camera=camera.open) as screen:
        yield from (
            (stop, screen) for stop in CardsOwner(screen, camera, DATA / "herceg-a").teach_in_play("red-1")
        )
