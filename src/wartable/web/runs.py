"""Simulation runs, kept in the library. They take turns, since each uses every core."""

import io
import logging
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.analysis.balancing import Fight
from wartable.analysis.improving import SearchTrial
from wartable.analysis.simulation import Simulation
from wartable.analysis.studies import Counted
from wartable.analysis.trials import Crash
from wartable.analysis.workers import every_core
from wartable.errors import WartableError
from wartable.reports import sheets
from wartable.reports.simulations import fairness
from wartable.reports.spreadsheets import Spreadsheet
from wartable.web.database import NotHereError, StoreError
from wartable.web.library import File, Item, Library, Section
from wartable.web.plans import BalancePlan, Plan

REFRESH_SECONDS = 0.4
SAVE_SECONDS = 30

State = Literal["waiting", "running", "finished", "stopped", "failed"]
UNFINISHED = ("waiting", "running")

_LOG = logging.getLogger("uvicorn.error")


class _Fought(Struct, omit_defaults=True):
    """One battle, under the key of its kind."""

    fight: Fight | None = None
    outing: SearchTrial | None = None
    crash: Crash | None = None


def _packed(outcomes: Sequence[Fight | SearchTrial | Crash]) -> bytes:
    keys = {Fight: "fight", SearchTrial: "outing", Crash: "crash"}
    lines = [{keys[type(outcome)]: outcome} for outcome in outcomes]
    return zlib.compress(msgspec.json.encode(lines)) if lines else b""


class Run(Struct, frozen=True):
    """A run as it stands. `findings` are in JSON, since their kind depends on the plan.

    If the plan resumes, `fought` has its battles so far, compressed.
    """

    plan: Plan | BalancePlan
    findings: str
    state: State = "waiting"
    csv: str = ""
    error: str = ""
    fought: bytes = b""

    @property
    def outcomes(self) -> list[Any]:
        lines = msgspec.json.decode(zlib.decompress(self.fought), type=list[_Fought]) if self.fought else []
        return [line.fight or line.outing or line.crash for line in lines]

    @property
    def can_go_on(self) -> bool:
        return self.plan.resumes and self.state in ("stopped", "failed")

    @property
    def found(self) -> Counted:
        return self.plan.read_findings(self.findings)

    @property
    def summary(self) -> str:
        found = self.found
        if self.state in UNFINISHED:
            return f"Not finished yet. {found.terms}"
        stopped = f"Stopped after {found.battles} of {found.asked}. " if self.state == "stopped" else ""
        verdict = self.error or self._verdict(found)
        return " ".join((f"{stopped}{verdict}", *found.terms.warnings, str(found.terms)))

    def _verdict(self, found: Counted) -> str:
        if isinstance(found, Simulation) and isinstance(self.plan, Plan) and self.plan.tests_a_mission:
            return fairness(found).verdict
        return sheets.sheet(found).verdict


class _Job:
    """A run that this server has yet to finish and keep."""

    def __init__(self, run_id: str, run: Run) -> None:
        self.id = run_id
        self.run = run
        self.stop = threading.Event()
        self.csv = io.StringIO()
        self._outcomes: list[Any] = []
        self._has_news = False

    def now(self) -> Run:
        return replace(self.run, csv=self.csv.getvalue()) if self._has_news else self.run

    def whole(self) -> Run:
        """The run as it stands, with all that it needs to go on later."""
        return replace(self.now(), fought=_packed(self._outcomes.copy())) if self._has_news else self.run

    def work(self, save: Callable[[], None]) -> None:
        """Fights the battles, and leaves the findings in `run` however that ends.

        A run that goes on keeps its earlier findings until it has caught up with them.
        """
        plan = self.run.plan
        earlier = self.run.outcomes
        study = plan.study(earlier)
        rows = Spreadsheet(self.csv, plan.columns, plan.seed)
        self._outcomes = earlier[: study.battles + study.crashed]
        for outcome in self._outcomes:
            rows.add(outcome)
        self._has_news = len(self._outcomes) == len(earlier)
        refreshed = 0.0
        saved = time.monotonic()

        def watch(outcome: Any) -> None:
            nonlocal refreshed, saved
            rows.add(outcome)
            if plan.resumes:
                self._outcomes.append(outcome)
            self._has_news = len(self._outcomes) >= len(earlier)
            if self._has_news and time.monotonic() > refreshed + REFRESH_SECONDS:
                self.run = replace(self.run, findings=_json(study.findings()))
                refreshed = time.monotonic()
            if plan.resumes and time.monotonic() > saved + SAVE_SECONDS:
                save()
                saved = time.monotonic()

        try:
            study.run(every_core(), watch=watch, stop=self.stop)
        finally:
            if self._has_news:
                self.run = replace(self.run, findings=_json(study.findings()))


class Runs(Section):
    """An item's content is its `Run`, and its details hold its `state`.

    One that was unfinished when the server stopped starts again from its seed, or from the battles that it has kept,
    and so ends as it would have.
    """

    kind = "run"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._lock = threading.RLock()
        self._jobs: dict[str, _Job] = {}
        self._queue: deque[_Job] = deque()
        self._working = False
        self._closed = False
        for item in sorted(library.find("run"), key=lambda item: item.created):
            with suppress(msgspec.DecodeError):  # a damaged run must not keep the server from starting
                self._resume(item)

    def start(self, plan: Plan | BalancePlan, run_id: str | None = None) -> str:
        """A request that names its `run_id` can be sent twice, and starts one run."""
        run = Run(plan, _json(plan.study().findings()))
        item = self.library.add(
            "run",
            plan.rules,
            plan.title,
            _json(run),
            summary=run.summary,
            details={"state": run.state},
            item_id=run_id,
        )
        self._resume(item)
        return item.id

    def find(self, run_id: str) -> Run:
        if self.library.item(run_id, "run").deleted:
            raise NotHereError("That run has been deleted. The host's library can bring it back.")
        return self._read(run_id)

    def state(self, item: Item) -> State:
        job = self._jobs.get(item.id)
        return job.run.state if job else item.details["state"]

    def cancel(self, run_id: str) -> None:
        """Stops a run. Its results so far are kept."""
        with self._lock:
            if job := self._jobs.get(run_id):
                job.stop.set()
                if job in self._queue:
                    self._queue.remove(job)
                    self._keep(job, "stopped")

    def go_on(self, run_id: str) -> None:
        """Queues a run that was stopped. One that is queued or finished is left as it is."""
        with self._lock:
            if (run := self.find(run_id)).can_go_on:
                self._jobs.pop(run_id, None)
                run = replace(run, state="waiting", error="")
                item = self.library.change(
                    run_id, content=_json(run), summary=run.summary, details={"state": run.state}
                )
                self._resume(item)

    def stop(self) -> None:
        """For when the server stops. What is unfinished stays so, and starts again with the next one."""
        with self._lock:
            for job in self._jobs.values():
                if job.run.state == "running" and job.run.plan.resumes:
                    self._save(job)
            self._closed = True
            self._queue.clear()
            for job in self._jobs.values():
                job.stop.set()

    def link(self, item: Item) -> str:
        return f"/runs/{item.id}"

    def file(self, item: Item) -> File:
        return File(f"{item.name}.html", sheets.as_html(self._read(item.id).found).encode(), "text/html")

    def copy(self, item: Item, name: str, item_id: str | None = None) -> Item:
        with self._lock:
            made = super().copy(self.library.item(item.id), name, item_id)
            self._resume(made)
        return made

    def delete(self, item: Item) -> None:
        self.cancel(item.id)
        super().delete(item)

    def restore(self, item: Item) -> None:
        super().restore(item)
        self._resume(item)

    def _read(self, run_id: str) -> Run:
        job = self._jobs.get(run_id)
        return job.now() if job else msgspec.json.decode(self.library.content(run_id, "run"), type=Run)

    def _resume(self, item: Item) -> None:
        """Queues it, unless it is over or queued already."""
        with self._lock:
            if item.details["state"] not in UNFINISHED or item.id in self._jobs:
                return
            job = _Job(item.id, self._read(item.id))
            if job.run.state not in UNFINISHED:
                return
            self._jobs[item.id] = job
            self._queue.append(job)
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while job := self._next():
            try:
                job.work(partial(self._save, job))
                found = job.run.found
                self._keep(job, "finished" if found.battles + found.crashed == found.asked else "stopped")
            except WartableError as error:
                self._keep(job, "failed", str(error))
            except Exception:
                if not self._closed:
                    _LOG.exception("A simulation failed")
                self._keep(job, "failed", "Wartable went wrong, and the run has stopped.")

    def _next(self) -> _Job | None:
        with self._lock:
            self._working = bool(self._queue)
            if not self._queue:
                return None
            job = self._queue.popleft()
            job.run = replace(job.run, state="running")
            return job

    def _save(self, job: _Job) -> None:
        """A failure to write is reported when the run ends."""
        with self._lock, suppress(StoreError):
            if not self._closed:
                self.library.change(job.id, content=_json(replace(job.whole(), state="waiting")))

    def _keep(self, job: _Job, state: State, error: str = "") -> None:
        with self._lock:
            if self._closed:
                return
            run = replace(job.whole(), state=state, error=error)
            try:
                self.library.change(job.id, content=_json(run), summary=run.summary, details={"state": state})
            except StoreError as failure:  # its findings can still be read until the server stops
                job.run = replace(run, error=str(failure))
            else:
                del self._jobs[job.id]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
