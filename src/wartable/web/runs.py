"""Studies that run in the background while a page watches them. They last as long as the server does."""

import io
import logging
import secrets
import threading
import time
from collections.abc import Sequence
from typing import Any

from wartable.analysis.studies import Counted, Study
from wartable.errors import WartableError
from wartable.reports.spreadsheets import Spreadsheet
from wartable.web.database import NotHereError
from wartable.web.library import Library, Section

KEPT = 8
REFRESH_SECONDS = 0.4


class Run:
    def __init__(self, study: Study[Any, Any], columns: Sequence[str], jobs: int) -> None:
        self.study, self.csv = study, io.StringIO()
        self.found: Counted = study.findings()
        self.error, self.finished, self.stopping = "", False, False
        self._rows, self._refreshed = Spreadsheet(self.csv, columns, study.match.seed), 0.0
        threading.Thread(target=self._work, args=(jobs,), daemon=True).start()

    def _work(self, jobs: int) -> None:
        try:
            self.found = self.study.run(jobs, watch=self._watch)
        except WartableError as error:
            self.error = str(error)
        except Exception:
            logging.getLogger("uvicorn.error").exception("A simulation failed")
            self.error = "Wartable went wrong, and the run has stopped."
        finally:
            self.finished = True

    def _watch(self, outcome: Any) -> None:
        self._rows.add(outcome)
        if self.stopping:
            raise KeyboardInterrupt
        if time.monotonic() > self._refreshed + REFRESH_SECONDS:
            self.found, self._refreshed = self.study.findings(), time.monotonic()


class Runs(Section):
    """One runs at a time, since each takes every core."""

    kind = "run"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._runs: dict[str, Run] = {}

    def start(self, study: Study[Any, Any], columns: Sequence[str], jobs: int) -> str:
        self.stop()
        run_id = secrets.token_hex(8)
        self._runs = dict([*self._runs.items(), (run_id, Run(study, columns, jobs))][-KEPT:])
        return run_id

    def find(self, run_id: str) -> Run:
        if run_id not in self._runs:
            raise NotHereError("That run is no longer here. Start it again: the same seed gives the same result.")
        return self._runs[run_id]

    def stop(self) -> None:
        for run in self._runs.values():
            run.stopping = True
