"""Sending an answer at its reader's pace."""

import asyncio
from contextlib import closing, suppress

from asgiref.typing import ASGISendCallable

from core.front.bridge import Answer
from core.plain import limits


async def send_answer(answer: Answer, send: ASGISendCallable, *, head_only: bool) -> None:
    start = {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
    if isinstance(answer.body, bytes):
        await send(start)  # type: ignore[arg-type]
        await send({"type": "http.response.body", "body": answer.body, "more_body": False})
        return
    # A reader that has stalled gets fewer bytes than the answer's length, and so knows that it is cut short.
    with closing(answer.body), suppress(TimeoutError):
        await send(start)  # type: ignore[arg-type]
        for chunk in () if head_only else answer.body:
            async with asyncio.timeout(limits.DOWNLOAD_PAUSE_SECONDS):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await asyncio.sleep(0)  # A quick reader never makes `send` wait, and must not keep the loop to itself.
        await send({"type": "http.response.body", "body": b"", "more_body": False})
