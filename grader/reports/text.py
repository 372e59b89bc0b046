"""These functions write a result in plain sentences, for the formats that carry text."""

from django.utils.translation import gettext, pgettext

from grader.results import Result, StoryResult


def write_heading(result: Result) -> str:
    return gettext("%(spec)s at %(url)s, seed %(seed)s") % {"spec": result.spec, "url": result.url, "seed": result.seed}


def write_details(story: StoryResult) -> str:
    lines = []
    if failure := story.failure:
        facts = {
            pgettext("failure", "Expected"): failure.expected,
            pgettext("failure", "Got"): failure.got,
            pgettext("failure", "Why"): failure.why,
            pgettext("failure", "Source"): story.source,
        }
        width = max(map(len, facts))
        lines += [*failure.curl, "", *(f"{label:{width}}  {text}" for label, text in facts.items())]
    if story.blocked_why:
        lines.append(story.blocked_why)
    lines += [gettext("Note: %(note)s") % {"note": note} for note in story.notes]
    return "\n".join(lines).strip("\n")
