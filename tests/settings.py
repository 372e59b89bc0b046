"""The product's settings on a throwaway data folder, whatever the environment says. DATABASE_URL still counts."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("LUDOTHEQUE_")]:
    del os.environ[name]
os.environ["LUDOTHEQUE_DATA_DIR"] = tempfile.mkdtemp(prefix="ludotheque-tests-")
atexit.register(shutil.rmtree, os.environ["LUDOTHEQUE_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, LUDOTHEQUE_DATA_DIR, LUDOTHEQUE_MAX  # noqa: E402

if DATABASES["default"]["ENGINE"] == "core.db.sqlite":
    DATABASES["default"]["NAME"] = str(LUDOTHEQUE_DATA_DIR / "unused.sqlite3")
    DATABASES["default"]["TEST"] = {"NAME": str(LUDOTHEQUE_DATA_DIR / "tests.sqlite3")}
else:
    # Two runs may share a server.
    DATABASES["default"]["TEST"] = {"NAME": f"ludotheque_tests_{os.getpid()}"}

# An allowance would outlive its test, and its lease would add a query to whichever test began a minute.
LUDOTHEQUE_MAX |= dict.fromkeys(["REQUESTS", "GUEST_REQUESTS", "WRITES", "PASSWORDS", "SIGN_UPS"])

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Scanning the static files for each test client would take longer than most tests.
WHITENOISE_AUTOREFRESH = True
