"""Statistics and plots over tables of games. It knows no rules."""

from venables.analysis.comparison import compare, first_side_score, means, paired_difference
from venables.analysis.measures import quality
from venables.analysis.plots import plot_convergence, plot_heatmap, plot_intervals, plot_rates
from venables.analysis.ranking import ratings, tournament
from venables.analysis.shares import games_needed, player_rates, rates

__all__ = [
    "compare",
    "first_side_score",
    "games_needed",
    "means",
    "paired_difference",
    "player_rates",
    "plot_convergence",
    "plot_heatmap",
    "plot_intervals",
    "plot_rates",
    "quality",
    "rates",
    "ratings",
    "tournament",
]
