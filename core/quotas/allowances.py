"""Spending an allowance without a write for each request: a process leases a share of it, and spends that in memory."""

import logging
import threading
from dataclasses import dataclass, field

from django.db import DatabaseError, InterfaceError

from core.quotas import ledger

logger = logging.getLogger("ludotheque.database")

# What one process has leased, the others cannot spend. So a lease is a small part of the allowance.
_LEASES = 200
_LARGEST_LEASE = 500
_SWEEP_SECONDS = 60


@dataclass
class _Lease:
    left: int = 0
    is_last: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)


class Allowances:
    """Each process has one of these."""

    def __init__(self) -> None:
        self._leases: dict[tuple[int, str], _Lease] = {}
        self._swept = 0

    def spend(self, name: str, amount: int, *, most: int, now: int, ends: int) -> bool:
        """Take `amount` from the allowance of `most` that lasts until `ends`, or return False if it has not so much."""
        lease = self._leases.get((ends, name)) or self._leases.setdefault((ends, name), _Lease())
        with lease.lock:
            if lease.left < amount and not lease.is_last:
                wanted = max(amount - lease.left, min(most // _LEASES, _LARGEST_LEASE))
                used = self._lease(name, wanted, now, ends)
                free = wanted + 1 if used is None else most - used
                lease.left += max(0, min(wanted, free))
                lease.is_last = free <= wanted
            if lease.left < amount:
                return False
            lease.left -= amount
            return True

    def _lease(self, name: str, amount: int, now: int, ends: int) -> int | None:
        """Return how much had been leased before, if that can be known."""
        try:
            if abs(now - self._swept) >= _SWEEP_SECONDS:
                self._sweep(now)
            return ledger.add(ends, name, amount)
        except (DatabaseError, InterfaceError, OSError) as error:
            # A database that is full or read-only can still answer reads.
            logger.warning("Requests cannot be counted for now: %s", str(error).partition("\n")[0])
            return None

    def _sweep(self, now: int) -> None:
        self._swept = now
        for key in list(self._leases):
            if key[0] < now:
                self._leases.pop(key, None)
        ledger.forget(now - _SWEEP_SECONDS)  # Another server's clock may be a little behind.
