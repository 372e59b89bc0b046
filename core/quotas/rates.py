"""The limits on how often someone may ask. Each holds for one minute of the clock, or for one day of UTC."""

from dataclasses import dataclass
from time import time
from typing import Any

from django.conf import settings

from core.plain.errors import TooMany
from core.plain.phrases import Phrase, Plural
from core.quotas.allowances import Allowances

_MINUTE, _DAY = 60, 86_400
_allowances = Allowances()


@dataclass(frozen=True)
class Rate:
    name: str
    """This is its key in the setting `LUDOTHEQUE_MAX`."""
    seconds: int
    sentence: Phrase
    """It shows the limit as `{most}`."""

    def try_to_spend(self, asker: str, amount: int = 1) -> int:
        """Return 0 if the asker had that much left, and otherwise the seconds until their next allowance."""
        most, now = settings.LUDOTHEQUE_MAX[self.name], int(time())
        ends = now - now % self.seconds + self.seconds
        if most is None or _allowances.spend(f"{self.name} {asker}", amount, most=most, now=now, ends=ends):
            return 0
        return ends - now

    def spend(self, asker: str, amount: int = 1) -> None:
        """Spend or refuse. More than a whole allowance costs just that, since no wait would bring more."""
        most = settings.LUDOTHEQUE_MAX[self.name]
        if seconds := self.try_to_spend(asker, min(amount, most or amount)):
            raise build_wait_refusal("RATE_LIMITED", self.sentence.fill(most=most), seconds)

    def spend_for_address(self, request: Any) -> None:
        """Count a write by its address, whoever is logged in. The middleware notes one only under protected access."""
        if address := getattr(request, "counted_address", None):
            self.spend(address)


def build_wait_refusal(code: str, limit: Phrase, seconds: int) -> TooMany:
    wait = (
        Plural("Try again in {count} second.", "Try again in {count} seconds.", seconds)
        if seconds <= _MINUTE
        else Plural("Try again in {count} minute.", "Try again in {count} minutes.", -(-seconds // _MINUTE))
    )
    return TooMany(code, Phrase("{limit} {wait}", limit=limit, wait=wait), seconds)


REQUESTS = Rate("REQUESTS", _MINUTE, Phrase("An account or a team may make {most} requests a minute."))
GUEST_REQUESTS = Rate(
    "GUEST_REQUESTS", _MINUTE, Phrase("Without an account, one address may make {most} requests a minute.")
)
WRITES = Rate("WRITES", _DAY, Phrase("One caller may make {most} writes a day."))
SLOW_WRITES = Rate(
    "SLOW_WRITES", _MINUTE, Phrase("Today’s writes are used up, which leaves {most} a minute until midnight UTC.")
)
PASSWORDS = Rate("PASSWORDS", _MINUTE, Phrase("One address may send {most} passwords a minute."))
SIGN_UPS = Rate("SIGN_UPS", _DAY, Phrase("One address may make {most} accounts a day."))
