"""The most that Keelbook accepts. Each is far above what a campaign needs."""

NAME_LENGTH = 200
NOTE_LENGTH = 10_000
VALUE_LENGTH = 1_000
NUMBER_LENGTH = 40
DECIMAL_PLACES = 6
QUANTITY = 10**9
CREDITS = 10**15
# Totals are stored as 64-bit integers, and may be sums of many prices.
PRICE = 10**17
INSTANCES = 2_000
ORDERS = 5_000
FILE_BYTES = 10 * 2**20
NESTING = 32
ROWS = 20_000
DAYS = 365_000
LOAN_MONTHS = 1_200
LOAN_PERCENT = 1_000
YEARS_AHEAD = 1_000
