"""The scheduler: who waits for whom, and what stops."""

import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from nlpviz.core import apart, limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Cancelled, Progress, ignore
from nlpviz.ui import jobs, scheduler, visitors
from nlpviz.ui.jobs import Job
from nlpviz.ui.scheduler import Lane, Scheduler, Turn


@pytest.fixture(autouse=True)
def one_slot(monkeypatch):
    monkeypatch.setattr(jobs, "SCHEDULER", made := Scheduler(1))
    monkeypatch.setattr(scheduler, "LOOK_SECONDS", 0.01)
    yield made
    made.close()


def endless(report):
    while True:
        report(Progress(0.5, curves={"loss": 1.0}))
        time.sleep(0.001)


def until(condition):
    for _ in range(4000):
        if condition():
            return True
        time.sleep(0.005)
    return False


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == "zombie"
    except psutil.NoSuchProcess:
        return True


def start(work, visitor, lane=Lane.TRAINING, is_guest=True):
    """A job that has joined its queue, or passed it."""
    job = Job(turn=Turn(visitor, is_guest, lane)).start(work)
    assert until(lambda: not is_guest or job.turn.seconds or jobs.SCHEDULER.place(job.turn))
    return job


def test_each_guests_first_job_goes_before_anyones_second(one_slot):
    first, order = start(endless, "a"), []
    later = [start(lambda _, name=name: order.append(name), name[0]) for name in ("a2", "a3", "b1")]
    assert [one_slot.place(job.turn) for job in (first, *later)] == [0, 2, 3, 1]
    first.cancel()
    assert all(job.done.wait(10) for job in later)
    assert order == ["b1", "a2", "a3"] and not first.succeeded and first.error is None


def test_views_never_wait_for_training_and_the_lecturer_never_waits():
    blocking = [start(endless, "a"), start(endless, "b"), start(endless, "c", Lane.SLOW)]
    assert start(lambda _: 1, "d", Lane.QUICK).done.wait(10)
    assert start(lambda _: 1, "lecturer", is_guest=False).done.wait(10)
    assert not any(job.done.is_set() for job in blocking) and not blocking[1].curves


def test_a_view_that_takes_long_moves_to_the_slow_lane(one_slot, monkeypatch):
    monkeypatch.setattr(scheduler, "QUICK_SECONDS", 0.01)
    slow = [start(endless, name, Lane.QUICK) for name in "abcd"]
    assert until(lambda: sorted(one_slot.place(job.turn) for job in slow) == [0, 1, 2, 3])
    assert until(lambda: all(job.turn.lane is Lane.SLOW for job in slow))
    assert start(lambda _: 1, "e", Lane.QUICK).done.wait(10)


def test_calls_that_cannot_pause_leave_room_and_one_guest_cannot_fill_it(one_slot, monkeypatch):
    monkeypatch.setattr(scheduler, "QUICK_SECONDS", 0.01)
    end = threading.Event()
    stuck = [start(lambda _: end.wait(20), "a", Lane.QUICK) for _ in range(8)]
    assert start(lambda _: 1, "b", Lane.QUICK).done.wait(10)
    assert sum(one_slot.place(job.turn) == 0 for job in stuck) == scheduler.EACH
    end.set()


def test_a_room_that_waits_for_a_hub_model_holds_up_no_other_view():
    loaded = threading.Event()
    waiting = [start(lambda _: loaded.wait(20), guest, Lane.HUB) for guest in range(12)]
    assert start(lambda _: 1, 0, Lane.QUICK).done.wait(10) and not any(job.done.is_set() for job in waiting)
    loaded.set()


def test_long_training_lets_a_short_one_in_and_ends_at_the_limit(monkeypatch):
    monkeypatch.setattr(scheduler, "ROUND_SECONDS", 0.05)
    long = start(endless, "a")
    assert start(lambda _: 1, "b").done.wait(10) and not long.done.is_set()
    lecturers = start(endless, "lecturer", is_guest=False)
    monkeypatch.setattr(limits, "GUEST_SECONDS", 0)
    assert long.done.wait(10) and "may run for" in long.error and not lecturers.done.is_set()


def test_guests_pause_while_the_lecturers_page_runs(one_slot, monkeypatch):
    monkeypatch.setattr(scheduler, "GIVE_WAY_SECONDS", 60)
    job = start(endless, "a")
    assert until(lambda: job.curves)
    with one_slot.page_run(Turn("lecturer", False, Lane.PAGE), check=lambda: None):
        before = len(job.curves["loss"])
        time.sleep(0.05)
        assert len(job.curves["loss"]) <= before + 1
    assert until(lambda: len(job.curves["loss"]) > before + 5)


def test_a_mistake_becomes_the_jobs_message():
    def work(report):
        raise InputError("Too few words.")

    job = start(work, "a")
    assert job.done.wait(10) and job.error == "Too few words." and not job.succeeded


def test_closing_stops_running_and_waiting_jobs(one_slot):
    started = [start(endless, visitor) for visitor in "ab"]
    one_slot.close()
    assert all(job.done.is_set() and job.cancelled for job in started) and not started[1].curves


def test_a_guest_who_leaves_frees_their_jobs_and_memory(monkeypatch):
    monkeypatch.setattr(visitors, "GUEST_GRACE", 0)
    visitors.connect("leaver", guest=True)
    visitors.connect("leaver", guest=True)
    guest = visitors.VISITORS["leaver"]
    guest.held["clip"], guest.jobs["train"] = b"sound", (job := start(endless, "leaver"))
    visitors.disconnect("leaver")
    assert guest.farewell is None  # another tab is still open
    visitors.disconnect("leaver")
    guest.farewell.join()
    assert job.done.wait(10) and job.cancelled
    assert "leaver" not in visitors.VISITORS and not guest.held


def test_work_in_another_process_is_killed_by_cancel():
    def cancel(progress):
        if not progress.cannot_pause:
            raise Cancelled

    assert apart.run_apart(os.getpid, report=ignore, progress=Progress(0)) == os.getpid()
    other = apart.run_apart(os.getpid, report=lambda _: None, progress=Progress(0))
    assert other != os.getpid()
    with pytest.raises(Cancelled):
        apart.run_apart(time.sleep, 600, report=cancel, progress=Progress(0))
    assert until(lambda: has_ended(other))


def test_a_guests_process_starts_only_when_its_turn_has_come(one_slot, monkeypatch):
    monkeypatch.setattr(apart, "_idle", [])
    monkeypatch.setattr(scheduler, "QUICK_SECONDS", 600)
    slow = start(endless, "a", Lane.SLOW)
    job = start(
        lambda report: apart.run_apart(os.getpid, report=report, progress=Progress(0)), "b", Lane.QUICK
    )
    assert until(lambda: job.turn.lane is Lane.SLOW and one_slot.place(job.turn)) and not apart._idle
    slow.cancel()
    assert job.done.wait(20) and job.result != os.getpid() and job.succeeded


@pytest.mark.parametrize("ending", ["", "apart.close(); os._exit(0)", "os._exit(0)"])
def test_the_other_process_ends_with_its_parent(ending, tmp_path):
    program = f"""import os, sys
from nlpviz.core import apart, progress
sys.kept = apart  # to the very end, as large libraries keep modules
print(apart.run_apart(os.getpid, report=lambda _: None, progress=progress.Progress(0)), flush=True)
{ending}"""
    with (tmp_path / "out").open("w") as out, (tmp_path / "log").open("w") as log:
        subprocess.run([sys.executable, "-c", program], stdout=out, stderr=log, check=True)
    assert until(lambda: has_ended(int((tmp_path / "out").read_text())))
    assert ending == "os._exit(0)" or not (tmp_path / "log").read_text()
