"""Damage to each file of a used data folder in turn, and what becomes of its games."""

import random
import shutil
from collections import Counter
from contextlib import closing

from companion.device.family import Avatar, Family
from companion.device.settings import load_settings, save_settings
from companion.session.session import Session
from companion.storage.saved_games import GameStore
from tests.support.sample_games import HAZZARD, HERCEG, TALLY, journal_of, race

SECTOR = 512


def _zero_a_sector(rng, content):
    start = rng.randrange(0, len(content), SECTOR)
    content[start : start + SECTOR] = bytes(len(content[start : start + SECTOR]))
    return content


def _flip_a_bit(rng, content):
    content[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
    return content


def _cut_short(rng, content):
    return content[: rng.randrange(len(content))]


DAMAGES = (_zero_a_sector, _flip_a_bit, _cut_short, None)


def used_folders(scratch, rng):
    """A folder as a pulled plug leaves it and as a shut-down does, and the games that both hold."""
    folder = scratch / "closed"
    save_settings(folder, {"language": "hu"})
    Family(folder).set_avatar("Anna", Avatar("fox", "red"))
    with closing(GameStore(folder)) as store:
        for setup in HERCEG, HAZZARD, TALLY, HERCEG, HAZZARD:
            session = Session(journal_of(setup), save=store.save)
            for _ in range(rng.randint(5, 62)):
                if choices := session.journal.game.choices(session.journal.state):
                    session.act(rng.choice(choices))
                if rng.random() < 0.1:
                    session.undo()
        store.delete(2)
        session.undo()
        games = games_in(store)
        return [shutil.copytree(folder, scratch / "unplugged"), folder], games


def games_in(store):
    return {game.id: game.record for game in store.games()}


def damage_trials(scratch, seed, trials):
    """Counts how the trials ended. Each opens the damaged folder, and then plays in two more sittings."""
    rng, outcomes = random.Random(seed), Counter()
    folders, games = used_folders(scratch, rng)
    files = [file for folder in folders for file in sorted(folder.iterdir()) if file.stat().st_size]
    for trial in range(trials):
        file, damage = (
            files[trial % len(files)],
            DAMAGES[(trial // len(files) + trial % len(files)) % len(DAMAGES)],
        )
        folder = shutil.copytree(file.parent, scratch / "trial")
        if damage:
            (folder / file.name).write_bytes(damage(rng, bytearray(file.read_bytes())))
        else:
            (folder / file.name).unlink()
        outcomes[_outcome(folder, games)] += 1
        shutil.rmtree(folder)
    return outcomes


def _outcome(folder, games):
    notices = [*load_settings(folder)[1], Family(folder).trouble]
    for _ in range(3):
        with closing(GameStore(folder)) as store:
            found = games_in(store)
            if any(found.get(number) != record for number, record in games.items()):
                return "a game differs"
            if 2 in found:
                return "a deleted game came back"
            store.save(race())
            if store.trouble:
                return "saving has stopped"
            notices.append(store.recovery)
    return "whole, with a notice" if any(notices) else "whole"
