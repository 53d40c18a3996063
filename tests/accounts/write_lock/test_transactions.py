from contextlib import suppress
from threading import Event, Thread

import pytest
from django.db import connection, transaction

from accounts.models import Organisation
from accounts.write_lock import transactions
from accounts.write_lock.rehearsal import rehearsal
from accounts.write_lock.turns import Turns

pytestmark = pytest.mark.sqlite_only


def add(slug):
    return Organisation.objects.create(slug=slug, name=slug)


def slugs():
    return sorted(Organisation.objects.values_list("slug", flat=True))


def test_a_move_waits_for_one_other_writer_and_keeps_none_out():
    turns, order, threads, queued = Turns(), [], [], Event()
    wait = turns._changed.wait
    turns._changed.wait = lambda timeout: (queued.set(), wait(timeout))[1]

    def write(name):
        assert turns.take(30, for_moves=name.startswith("move"))
        order.append(name)
        turns.give_back()

    assert turns.take(0, for_moves=False)
    for name in ("page 1", "page 2", "page 3", "move 1", "move 2"):
        queued.clear()
        threads.append(Thread(target=write, args=[name]))
        threads[-1].start()
        assert queued.wait(30)
    assert not turns.take(0, for_moves=True)
    turns.give_back()
    for thread in threads:
        thread.join()

    assert order == ["move 1", "page 1", "move 2", "page 2", "page 3"]


def test_a_late_transaction_locks_at_its_first_write_and_is_still_all_or_nothing(is_locked):
    seen = []
    with suppress(ZeroDivisionError), transactions.late("test"):
        seen += [slugs(), is_locked()]
        add("first")
        seen.append(is_locked())
        raise ZeroDivisionError

    assert seen == [[], False, True]
    assert (slugs(), is_locked(), connection.turn) == ([], False, None)
    with transactions.late("test"), transaction.atomic():
        assert is_locked(), "what an inner transaction reads must stay true"


def test_a_late_block_that_fails_inside_a_forms_transaction_leaves_nothing(other_writer):
    hooks = []
    with transactions.late("form"):
        with suppress(ZeroDivisionError), transactions.late("job"):
            add("refused")
            transaction.on_commit(lambda: hooks.append("refused"))
            raise ZeroDivisionError
        add("answer")
        transaction.on_commit(lambda: hooks.append("answer"))

    assert (slugs(), hooks, connection.turn) == (["answer"], ["answer"], None)


def test_giving_way_never_commits_half_of_a_write_that_failed(other_writer, moves_always_wait):
    with suppress(transaction.TransactionManagementError), transactions.late("test"):
        with suppress(ZeroDivisionError), transaction.atomic(savepoint=False):
            add("half")
            raise ZeroDivisionError
        transactions.give_way()

    assert slugs() == []


@pytest.mark.parametrize(("changes", "locked"), [(0, [False]), (1, [False, False]), (2, [False, False, True])])
def test_work_is_done_again_only_if_what_it_read_has_changed(other_writer, is_locked, changes, locked):
    add("0")
    seen = []

    def work():
        found = slugs()
        seen.append(is_locked())
        if len(seen) <= changes:
            other_writer.execute("UPDATE accounts_organisation SET slug = ?", [str(len(seen))])
        return found

    with transactions.late("test"), transactions.worked_out(work) as found:
        assert (found, is_locked(), seen) == ([str(changes)], True, locked)


def test_a_job_that_gives_way_keeps_what_came_before_unless_it_is_part_of_another(other_writer, moves_always_wait):
    @transactions.repeatable
    def job(*names):
        for name in transactions.in_turns(names):
            add(name)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        job("a", "b", "c")
    with suppress(ZeroDivisionError), transactions.late("test"):
        add("d")
        job("e", "f")

    assert slugs() == ["a", "b"]


def test_a_rehearsal_sees_its_own_writes_takes_no_lock_and_leaves_nothing(is_locked):
    add("kept")
    with rehearsal():
        add("new").sites.create(name="Coast")
        Organisation.objects.filter(slug="kept").delete()
        assert (slugs(), is_locked()) == (["new"], False)

    add("later")
    assert slugs() == ["kept", "later"]
