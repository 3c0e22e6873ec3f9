"""One thread watches many queries. None goes unwatched, and the thread does not outstay them."""

import threading

from zeckproof.kernel.backstop import Watcher


def is_stopped(watcher):
    interrupted = threading.Event()
    with watcher.watching(0, interrupted.set) as query:
        interrupted.wait(10)
    return query.was_stopped


def test_a_query_is_watched_whether_the_thread_is_new_or_there_or_gone():
    watcher = Watcher()
    assert is_stopped(watcher)
    assert is_stopped(watcher)
    watcher.let_it_leave()
    assert is_stopped(watcher)


def test_only_the_query_that_is_late_is_stopped():
    watcher = Watcher()
    interrupted = threading.Event()
    with watcher.watching(1000, interrupted.set) as query:
        assert is_stopped(watcher)
    assert not query.was_stopped and not interrupted.is_set()


def test_no_thread_is_left_to_keep_a_worker_from_being_forked():
    watcher = Watcher()
    before = set(threading.enumerate())
    with watcher.watching(1000, lambda: None):
        assert set(threading.enumerate()) - before
    watcher.let_it_leave()
    assert not set(threading.enumerate()) - before
