"""Printing the benchmarks' results, as Markdown tables."""

from statistics import median, quantiles


def print_heading(*columns: str) -> None:
    """The first column names each row, and the others hold figures."""
    print_row(*columns)
    print("|---|" + "--:|" * (len(columns) - 1))


def print_row(*cells: object) -> None:
    shown = (f"{cell:,.4g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)


def print_times(what: str, seconds: list[float]) -> None:
    """A row with the median and the 99th percentile, in milliseconds."""
    print_row(what, f"{1000 * median(seconds):.2f}", f"{1000 * p99(seconds):.2f}")


def p99(values: list[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]
