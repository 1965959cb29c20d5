"""Hash tables that are emptied without being written to.

A slot is in use only if it bears the present search's stamp, so taking a new stamp empties the table.
"""

from venables.classic.kernel.jit import inlined
from venables.classic.kernel.layout import LAST_STAMP, Array


@inlined
def next_stamp(slots: Array, stamp: int) -> int:
    """Once the stamps run out they begin again, and the old ones must then really be wiped."""
    if stamp < LAST_STAMP:
        return stamp + 1
    for index in range(len(slots)):
        slots[index].search = 0
    return 1
