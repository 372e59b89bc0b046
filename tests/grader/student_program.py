"""A Mastermind server as a program, for a roster's commands. Its arguments are its bugs."""

import os
import sys
from http.server import ThreadingHTTPServer
from threading import Lock

from tests.grader.kit import _Handler
from tests.grader.mastermind_student import MastermindStudent

if __name__ == "__main__":
    print("\x1b[32mvariables\x1b[0m", *sorted(os.environ), flush=True)

    server = ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), _Handler)
    server.student, server.misbehave, server.lock = MastermindStudent(*sys.argv[1:]), None, Lock()
    server.serve_forever()
