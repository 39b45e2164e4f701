"""The largest table that is read. Free of pandas, so that a page can check a file's size first."""

MOST_BYTES = 50 * 1024 * 1024  # of a file, and of a workbook once unpacked
MOST_ROWS = 500_000
MOST_COLUMNS = 1_000
LARGEST = 1e50  # of an outcome: beyond this, the spread of squared errors could overflow
