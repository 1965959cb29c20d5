"""The built-in levels, as the kernel numbers them."""

RANDOM, BEGINNER, GREEDY, PLANNER, EXPERT = range(5)

# How many moves ahead the beginner notices a capture.
BEGINNER_SIGHT = 3
# One turn in four it looks this far for a quiet move, or it could circle in one corner for ever.
BEGINNER_STROLL = 8
