from twisted.internet.task import Clock

from mafia_irc.limits.rates import KeyedRateLimiter, RateLimiter


def test_a_burst_is_allowed_at_once_and_then_one_in_each_interval():
    limiter = RateLimiter(burst=3, interval=10)
    assert [limiter.take(100) for _ in range(4)] == [True, True, True, False]
    assert limiter.delay(104) == 6
    assert [limiter.take(110), limiter.take(110)] == [True, False]


def test_a_long_rest_earns_no_more_than_a_burst():
    limiter = RateLimiter(burst=3, interval=10)
    assert sum(limiter.take(1e6) for _ in range(10)) == 3


def test_what_is_spent_beyond_the_burst_is_owed():
    limiter = RateLimiter(burst=3, interval=10)
    limiter.spend(100, amount=5)
    assert (limiter.delay(100), limiter.delay(100, amount=0.5)) == (30, 25)


def test_an_interval_of_nothing_is_no_limit():
    limiter = RateLimiter(burst=1, interval=0, full_at=200)
    assert all(limiter.take(100) for _ in range(100))


def test_each_key_has_its_own_rate_and_is_forgotten_once_it_is_full():
    clock = Clock()
    limiter = KeyedRateLimiter(clock, burst=1, interval=10)
    assert limiter.take("ann")
    clock.advance(5)
    assert [limiter.take("ann"), limiter.take("bob")] == [False, True]
    clock.advance(5)
    limiter.prune()
    assert (len(limiter), limiter.delay("ann"), limiter.delay("bob")) == (1, 0, 5)
