// This module shows a playtest in its panel: the progress, the verdict, the win rates and the length of the games.

import { byId, fillIn, setup } from "../../mapeditor/editor/setup.js";

// An interval that is wider than this, or than the fair share itself, would hide even a plain advantage.
const WIDEST_USEFUL_INTERVAL = 0.3;

const language = document.documentElement.lang;
const number = new Intl.NumberFormat(language);
const percent = new Intl.NumberFormat(language, { style: "percent", maximumFractionDigits: 1 });
const list = new Intl.ListFormat(language);
let shown;

const countGames = (count) => interpolate(ngettext("%s game", "%s games", count), [number.format(count)]);
const isStrong = (rate, { fairShare }) => rate.low > fairShare;
const isWeak = (rate, { fairShare }) => rate.high < fairShare;

function showText(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

/** `view` is the API's playtest, or undefined when there is none. */
export function showPlaytest(view, { isStale, hasTeams }) {
  byId("playtest-stale").hidden = !isStale;
  if (view === shown) return;
  shown = view;
  const isRunning = view?.status === "running";
  byId("playtest-running").hidden = !isRunning;
  byId("playtest-report").hidden = !view?.report.games;
  showText("playtest-ending", view ? describeEnding(view) : "");
  if (!view) return;
  const { games, report } = view;
  Object.assign(byId("playtest-progress"), { max: games, value: report.games });
  const counts = { played: number.format(report.games), games: countGames(games) };
  byId("playtest-count").textContent = fillIn(gettext("Played: %(played)s of %(games)s"), counts);
  if (!report.games) return;
  // A verdict that was drawn at each slice would sooner or later call an even map uneven.
  byId("playtest-verdict").hidden = isRunning;
  showVerdict(report);
  showRates(report, hasTeams);
  showLengths(report);
}

export function describeResult(view) {
  const { title = "", reason = "" } = view.report.games ? judge(view.report) : {};
  return `${describeEnding(view)} ${title} ${reason}`.trim();
}

function describeEnding({ status, report }) {
  const sentence = {
    stopped: gettext("Stopped after %(games)s."),
    abandoned: gettext("Stopped after %(games)s, because no page was following it."),
    failed: gettext("The server could not go on after %(games)s."),
  }[status];
  return sentence ? fillIn(sentence, { games: countGames(report.games) }) : "";
}

function judge(report) {
  const games = countGames(report.games);
  if (!report.even) {
    const reason = describeOutliers(report);
    return { tone: "bad", title: fillIn(gettext("Uneven, over %(games)s."), { games }), reason };
  }
  if (report.starts.some(({ low, high }) => high - low > Math.min(WIDEST_USEFUL_INTERVAL, report.fairShare))) {
    const reason = gettext("The intervals are still wide enough to hide a clear advantage.");
    return { tone: "warn", title: gettext("Too few games to tell."), reason };
  }
  const reason = gettext("Every start’s interval holds the fair share.");
  return { tone: "good", title: fillIn(gettext("Even, as far as %(games)s show."), { games }), reason };
}

function describeOutliers(report) {
  const [strong, weak] = [isStrong, isWeak].map((test) =>
    report.starts.flatMap((rate, index) => (test(rate, report) ? [String(index + 1)] : [])),
  );
  const sentences = [
    [strong, ngettext("Start %s wins too often.", "Starts %s win too often.", strong.length)],
    [weak, ngettext("Start %s wins too seldom.", "Starts %s win too seldom.", weak.length)],
  ];
  return sentences
    .filter(([starts]) => starts.length)
    .map(([starts, sentence]) => interpolate(sentence, [list.format(starts)]))
    .join(" ");
}

function showVerdict(report) {
  const { tone, title, reason } = judge(report);
  const verdict = byId("playtest-verdict");
  verdict.dataset.tone = tone;
  verdict.firstElementChild.textContent = title;
  verdict.lastElementChild.textContent = reason;
}

function showRates(report, hasTeams) {
  const { starts, fairShare } = report;
  const scale = Math.max(2 * fairShare, ...starts.map(({ high }) => high));
  const rows = starts.map((rate, index) => {
    const row = byId("playtest-rate").content.cloneNode(true);
    const [disc, wins, interval, words] = row.querySelectorAll(".disc, .number, .interval, .hint");
    disc.textContent = index + 1;
    disc.style.backgroundColor = setup.colours[index];
    wins.textContent = percent.format(rate.winRate);
    for (const [name, share] of Object.entries({ ...rate, fairShare })) {
      interval.style.setProperty(`--${name.toLowerCase()}`, `${(100 * share) / scale}%`);
    }
    const remark = isStrong(rate, report) ? gettext("strong") : isWeak(rate, report) ? gettext("weak") : "";
    interval.classList.toggle("outlying", Boolean(remark));
    words.textContent = [percent.formatRange(rate.low, rate.high), remark].filter(Boolean).join(" · ");
    return row;
  });
  byId("playtest-rates").replaceChildren(...rows);
  const share = fillIn(gettext("The upright line is the fair share, %(share)s."), { share: percent.format(fairShare) });
  byId("playtest-share").textContent = hasTeams ? `${share} ${gettext("A start wins when its team does.")}` : share;
}

function showLengths({ lengths, medianRounds, limitShare }) {
  const most = Math.max(...lengths.map(({ games }) => games));
  const bars = lengths.map(({ games }) => {
    const bar = document.createElement("span");
    bar.style.height = games ? `max(2px, ${(100 * games) / most}%)` : 0;
    return bar;
  });
  byId("playtest-bars").replaceChildren(...bars);
  const [shortest, longest] = [lengths[0].rounds, lengths.at(-1).rounds];
  byId("playtest-shortest").textContent = shortest;
  byId("playtest-longest").textContent = longest;
  byId("playtest-lengths").textContent = fillIn(
    gettext(
      "Rounds: %(median)s at the median, from %(shortest)s to %(longest)s. The limit of rounds ended %(share)s of the games.",
    ),
    { median: number.format(medianRounds), shortest, longest, share: percent.format(limitShare) },
  );
}
