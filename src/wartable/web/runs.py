"""Simulation runs, kept in the library. They take turns, since each uses every core."""

import io
import logging
import threading
import time
from collections import deque
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.analysis.studies import Counted
from wartable.analysis.workers import every_core
from wartable.errors import WartableError
from wartable.reports import sheets
from wartable.reports.spreadsheets import Spreadsheet
from wartable.web.database import NotHereError, StoreError
from wartable.web.library import File, Item, Library, Section
from wartable.web.plans import Plan

REFRESH_SECONDS = 0.4

State = Literal["waiting", "running", "finished", "stopped", "failed"]
UNFINISHED = ("waiting", "running")

_LOG = logging.getLogger("uvicorn.error")


class Run(Struct, frozen=True):
    """A run as it stands. `findings` are in JSON, since their kind depends on the plan."""

    plan: Plan
    findings: str
    state: State = "waiting"
    csv: str = ""
    error: str = ""

    @property
    def found(self) -> Counted:
        return self.plan.read_findings(self.findings)

    @property
    def summary(self) -> str:
        found = self.found
        if self.state in UNFINISHED:
            return f"Not finished yet. {found.terms}"
        stopped = f"Stopped after {found.battles} of {found.asked}. " if self.state == "stopped" else ""
        verdict = self.error or sheets.sheet(found).verdict
        return " ".join((f"{stopped}{verdict}", *found.terms.warnings, str(found.terms)))


class _Job:
    """A run that this server has yet to finish and keep."""

    def __init__(self, run_id: str, run: Run) -> None:
        self.id = run_id
        self.run = run
        self.stop = threading.Event()
        self.csv = io.StringIO()

    def now(self) -> Run:
        return replace(self.run, csv=self.csv.getvalue())

    def work(self) -> None:
        """Leaves the findings in `run`, however it ends."""
        study = self.run.plan.study()
        rows = Spreadsheet(self.csv, self.run.plan.columns, self.run.plan.seed)
        refreshed = 0.0

        def watch(outcome: Any) -> None:
            nonlocal refreshed
            rows.add(outcome)
            if time.monotonic() > refreshed + REFRESH_SECONDS:
                self.run = replace(self.run, findings=_json(study.findings()))
                refreshed = time.monotonic()

        try:
            study.run(every_core(), watch=watch, stop=self.stop)
        finally:
            self.run = replace(self.run, findings=_json(study.findings()))


class Runs(Section):
    """An item's content is its `Run`, and its details hold its `state`.

    One that was unfinished when the server stopped starts again from its seed, and so ends as it would have.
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
            self._resume(item)

    def start(self, plan: Plan, run_id: str | None = None) -> str:
        """A request that names its `run_id` can be sent twice, and starts one run."""
        run = Run(plan, _json(plan.study().findings()))
        item = self.library.add(
            "run",
            plan.red.rules,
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
        """Its results so far are kept."""
        with self._lock:
            if job := self._jobs.get(run_id):
                job.stop.set()
                if job in self._queue:
                    self._queue.remove(job)
                    self._keep(job, "stopped")

    def stop(self) -> None:
        """For when the server stops. What is unfinished stays so, and starts again with the next one."""
        with self._lock:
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
                job.work()
            except WartableError as error:
                self._keep(job, "failed", str(error))
            except Exception:
                if not self._closed:
                    _LOG.exception("A simulation failed")
                self._keep(job, "failed", "Wartable went wrong, and the run has stopped.")
            else:
                found = job.run.found
                self._keep(job, "finished" if found.battles + found.crashed == found.asked else "stopped")

    def _next(self) -> _Job | None:
        with self._lock:
            self._working = bool(self._queue)
            if not self._queue:
                return None
            job = self._queue.popleft()
            job.run = replace(job.run, state="running")
            return job

    def _keep(self, job: _Job, state: State, error: str = "") -> None:
        with self._lock:
            if self._closed:
                return
            run = replace(job.now(), state=state, error=error)
            try:
                self.library.change(job.id, content=_json(run), summary=run.summary, details={"state": state})
            except StoreError as failure:  # its findings can still be read until the server stops
                job.run = replace(run, error=str(failure))
            else:
                del self._jobs[job.id]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
