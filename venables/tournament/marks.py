"""`marks.csv`: a row for every hand-in, whether or not it could play."""

import csv
from collections import Counter
from pathlib import Path

import pandas as pd

from venables.common.files.reading import read_bytes
from venables.common.tables.columns import FORFEITS
from venables.common.words import never_a_formula, one_line
from venables.errors import VenablesError
from venables.tournament.intake import NO_PLAYER, UNCLEAR
from venables.tournament.results import Results
from venables.tournament.summary import leaderboard, player_summaries, scores_by_pair

_TEXTS = ["player", "id", "file", "status", "problem"]
_COUNTS = ["games", "played", "wins"]
_STANDING = ["place", "score", "score_low", "score_high", "rating", "rating_low", "rating_high"]
_FORFEITS = ["forfeits", *(f"forfeits_{reason}" for reason in FORFEITS)]
_USAGE = ["seconds", "seconds_per_turn", "longest_turn", "calls"]
_AGAINST = "score_vs_"


def marks_table(results: Results) -> pd.DataFrame:
    """In alphabetical order. One that could not play has no score and no rating, which is not a zero."""
    event, intake = results.event, results.intake
    board = leaderboard(results).rename(columns={"low": "rating_low", "high": "rating_high"})
    standings, summaries = board.set_index("player").to_dict("index"), player_summaries(results)
    yardsticks, scores = event.yardsticks, scores_by_pair(results)["score"]
    rows, played = [], Counter(name for record in results.records for name in record.usage)
    for name, origin in sorted(intake.origins.items(), key=lambda item: item[0].casefold()):
        row: dict[object, object] = {"player": name, "id": origin.id, "file": origin.file}
        row |= dict.fromkeys([*_COUNTS, *_FORFEITS], 0)
        if fault := intake.left_out.get(name):
            row |= {
                "status": fault.reason if fault.reason in (NO_PLAYER, UNCLEAR) else "not loaded",
                "problem": fault.message,
            }
        else:
            usage, reasons = summaries[name].usage, Counter[str]()
            for (reason, _), games in summaries[name].forfeits.items():
                reasons[reason] += len(games)
            row |= {"status": "withdrawn" if reasons["withdrawn"] else "played", **standings[name]}
            row |= {"problem": " ".join(origin.remarks), "calls": " ".join(usage.calls)}
            row |= {"played": played[name]}
            row |= {f"{_AGAINST}{level}": scores.get((name, level)) for level in yardsticks}
            row |= {f"forfeits_{reason}": count for reason, count in reasons.items()}
            row |= {"seconds": usage.seconds, "seconds_per_turn": usage.mean, "longest_turn": usage.longest}
        rows.append(row)
    against = [f"{_AGAINST}{level}" for level in yardsticks]
    table = pd.DataFrame(rows, columns=[*_TEXTS, *_COUNTS, *_STANDING, *against, *_FORFEITS, *_USAGE])
    for column in ("file", "problem"):
        table[column] = table[column].fillna("").map(one_line).map(never_a_formula)
    ratings = dict.fromkeys(("rating", "rating_low", "rating_high"), "Int64")
    return table.round(4).round(dict.fromkeys(ratings, 0)).astype({"place": "Int64", **ratings})


def refuse_edited(path: Path) -> None:
    """A lecturer may have added the final marks to the file, which a new one would wipe out."""
    if not path.exists():
        return
    heading = read_bytes(path).decode("utf-8-sig", errors="replace").splitlines()[:1]
    columns = {column for row in csv.reader(heading) for column in row if not column.startswith(_AGAINST)}
    if columns - {*_TEXTS, *_COUNTS, *_STANDING, *_FORFEITS, *_USAGE}:
        raise VenablesError(f"{path} has columns of your own, and would be replaced. Give it another name.")
