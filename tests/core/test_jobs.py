import threading

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.ui import visitors
from nlpviz.ui.jobs import Job, Queue


def endless(report):
    while True:
        report(Progress(0.5, curves={"loss": 1.0}))
        threading.Event().wait(0.001)


def test_owners_take_turns():
    queue, order = Queue(1), []
    first = queue.add(Job(endless, "ann"))
    jobs = [
        queue.add(Job(lambda _, name=name: order.append(name), name[:3]))
        for name in ("ann 2", "ann 3", "bob 1")
    ]
    assert [queue.place(job) for job in (first, *jobs)] == [0, 2, 3, 1]
    queue.cancel(first)
    assert all(job.done.wait(10) for job in jobs)
    assert order == ["bob 1", "ann 2", "ann 3"]
    assert not first.succeeded and first.error is None


def test_a_mistake_becomes_the_jobs_message():
    def work(report):
        raise InputError("Too few words.")

    job = Queue(1).add(Job(work, "ann"))
    assert job.done.wait(10) and job.error == "Too few words." and not job.succeeded


def test_closing_stops_running_and_waiting_jobs():
    queue = Queue(1)
    jobs = [queue.add(Job(endless, owner)) for owner in "ab"]
    queue.close()
    assert all(job.done.is_set() and job.cancelled for job in jobs)


def test_a_guest_who_leaves_frees_their_jobs_and_memory(monkeypatch):
    monkeypatch.setattr(visitors, "GUEST_GRACE", 0)
    visitors.connect("leaver", guest=True)
    visitors.connect("leaver", guest=True)
    guest = visitors.VISITORS["leaver"]
    guest.held["clip"], guest.jobs["train"] = b"sound", (job := visitors.QUEUE.add(Job(endless, "leaver")))
    visitors.disconnect("leaver")
    assert guest.farewell is None  # another tab is still open
    visitors.disconnect("leaver")
    guest.farewell.join()
    assert job.done.wait(10) and job.cancelled
    assert "leaver" not in visitors.VISITORS and not guest.held
