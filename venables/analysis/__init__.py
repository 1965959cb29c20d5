"""Statistics and plots over tables of games. It knows no rules."""
