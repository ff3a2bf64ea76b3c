from functools import partial

import pytest

from mafia_irc.limits.queues import FairLock, FairQueue


def order_of(jobs, **options):
    """A job's first letter is its key."""
    queue, done = FairQueue(**options), []
    for job in jobs.split():
        queue.add(job[0], partial(done.append, job))
    while queue.waiting:
        queue.run_next()
    return " ".join(done)


def test_keys_take_turns():
    assert order_of("a1 a2 a3 b1 c1 b2") == "a1 b1 c1 a2 b2 a3"


def test_the_key_of_least_debt_goes_first():
    assert order_of("a1 a2 b1 b2", debt={"a": 2, "b": 1}.get) == "b1 b2 a1 a2"


def test_a_fault_loses_no_other_work():
    queue, done = FairQueue(), []
    queue.add("a", lambda: 1 / 0)
    queue.add("a", partial(done.append, "next"))
    with pytest.raises(ZeroDivisionError):
        queue.run_next()
    queue.run_next()
    assert done == ["next"]


def test_the_lock_has_one_holder_and_a_crowd_holds_no_other_address_up():
    lock, holders = FairLock(), []
    for key in "aaaab":
        lock.acquire(key, partial(holders.append, key))
    assert holders == ["a"]
    lock.release()
    lock.release()
    assert holders == ["a", "a", "b"]


def test_any_number_may_release_the_lock_as_soon_as_they_have_it():
    lock = FairLock()
    lock.acquire("a", bool)
    for _ in range(5000):
        lock.acquire("b", lock.release)
    lock.release()
    assert not lock.is_held
