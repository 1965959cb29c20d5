"""What both games stand on. It knows neither."""
