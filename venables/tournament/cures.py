"""What a student can do about each kind of fault. A game adds the cures that depend on its rules."""

from venables.common.refereeing import Cure
from venables.tournament.event import Settings
from venables.tournament.process import IMPORT_SECONDS
from venables.tournament.records import Fault

_HAND_IN_TOO = "Hand it in together with your player, in one folder or zip"
_GUARD = 'if __name__ == "__main__":'
_AFRESH = "After a time-out your player is started afresh, so that work begins again in every game."
_AT_IMPORT = f"What stands outside any function runs once, at the import, and may take {IMPORT_SECONDS:g} s."
# By a fault's cause, or else by its reason.
_CURES = {
    "error": Cure("The traceback leads to the line that failed. Begin at the last line of your own in it."),
    "arguments": Cure(
        "Your function is called with the game and a NumPy generator. Take both, even if you use only one:",
        "def play(game, rng):",
    ),
    "SyntaxError": Cure("Python cannot read the line that is shown. Mend it, and run the file once."),
    "FileNotFoundError": Cure(
        f"A file is missing. {_HAND_IN_TOO}, and look for it there and not in a folder of your own computer:",
        'from pathlib import Path\n\npath = Path(__file__).with_name("weights.json")',
    ),
    "ModuleNotFoundError": Cure(
        f"Is that module a file of your own? {_HAND_IN_TOO}. A library must be installed on the computer "
        "that plays the tournament, so ask for it or do without."
    ),
    "EOFError": Cure(
        "Nobody types an answer in a tournament. Take out any call of input(), or put it below this line:",
        _GUARD,
    ),
    "exit": Cure(
        "Return your answer from play. Take out any sys.exit() or quit(), or put it below this line:", _GUARD
    ),
    "crash": Cure(
        "It called os._exit(), or crashed in compiled code. With these lines at the top of your file, "
        "a crash prints where it happened:",
        "import faulthandler\n\nfaulthandler.enable()",
    ),
    "asleep": Cure(
        "Take out any time.sleep(), and wait for no network, thread or process that may not answer. "
        "A huge number or array can also keep one call busy."
    ),
    "slow import": Cure(
        "Keep training and trials out of the import. Save what you have trained in a file, and put the code "
        "that makes it below this line:",
        _GUARD,
    ),
    "import in play": Cure(
        f"The time went into an import, at the line that is shown. {_AFRESH} Import that module at the top "
        f"of your file, and use it there once if it loads its parts on first use. {_AT_IMPORT}"
    ),
    "compile in play": Cure(
        f"The time went into compiling with numba, at the line that is shown. {_AFRESH} Define the function "
        f"outside play, and call it once below that, with the same types of arguments. {_AT_IMPORT}",
        "@numba.njit\ndef score(board): ...\n\nscore(np.zeros(64))  # compiles it",
    ),
    "memory": Cure(
        "Keep less. Empty your tables and caches at each turn, or limit their size. The limit also counts "
        "libraries, and any processes that you start."
    ),
    "forbidden": Cure("Take out that call, and let your own code choose the move."),
    "withdrawn": Cure(
        "A player that runs out of time in most games of two openings in a row is withdrawn: it loses its "
        "remaining games against those opponents without playing them, so that it cannot hold up the others. "
        "Cure the time-outs, and it plays them all."
    ),
    "no function": Cure(
        "Hand in a .py file with a function of this name, at the left margin:", "def play(game, rng):"
    ),
    "notebook": Cure(
        "Copy the function play, with all that it needs, into a file player.py, and hand that in."
    ),
    "ending": Cure(
        "Rename the file so that it ends in .py. Windows may hide the ending that an editor added."
    ),
    "several": Cure("Call the one that is to play player.py, and give no other file that name."),
    "clash": Cure("Two copies of the hand-in differ. Run the tournament with only the one that counts."),
    "names": Cure("Give your files short names, of letters, digits and underscores."),
    "size": Cure("Hand in only the player and the files that it reads."),
    "unreadable": Cure("Hand the files in again, as they are or in a plain zip without a password."),
}
_CURES["IndentationError"] = _CURES["TabError"] = _CURES["SyntaxError"]


def cure_for(fault: Fault, settings: Settings) -> Cure:
    cures = {**_CURES, **settings.description.cures}
    cures["first answer"] = Cure(
        f"Does its first call do work that is meant to be done once, such as filling a table? {_AFRESH} "
        f"Move it out of play. {_AT_IMPORT} If there is no such work, it thinks too long. "
        + cures["time"].text
    )
    return cures.get(fault.cause) or cures[fault.reason]
