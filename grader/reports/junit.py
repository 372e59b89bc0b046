"""In the JUnit report, for continuous integration, a story is a test case and a blocked one is skipped."""

import io

from junitparser import Failure, JUnitXml, Skipped, TestCase, TestSuite

from grader.reports.text import write_details
from grader.results import Result, StoryResult


def render_junit(result: Result) -> str:
    suite = TestSuite(result.spec)
    for name, value in {"url": result.url, "seed": result.seed, "score": result.score, "outOf": result.out_of}.items():
        suite.add_property(name, str(value))
    for note in result.notes:
        suite.add_property("note", note)
    suite.add_testcases([_build_case(result.spec, story) for story in result.stories])
    report = JUnitXml()
    report.add_testsuite(suite)
    report.update_statistics()  # type: ignore[no-untyped-call]
    output = io.BytesIO()
    report.write(output)
    return output.getvalue().decode() + "\n"


def _build_case(spec: str, story: StoryResult) -> TestCase:
    case = TestCase(f"{story.id}: {story.title}", classname=spec)
    if story.failure:
        failure = Failure(story.failure.why, str(story.failure.fault or "mismatch"))
        failure.text = write_details(story)
        case.result = [failure]
    elif story.blocked_why:
        case.result = [Skipped(story.blocked_why)]
    if story.notes:
        case.system_out = "\n".join(story.notes)
    return case
