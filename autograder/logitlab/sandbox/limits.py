"""What a student's code may use. Times are processor seconds unless they say otherwise."""

MEMORY_BYTES = 512 * 2**20
SCRATCH_FILE_BYTES = 16 * 2**20
SCRATCH_BYTES = 64 * 2**20
SCRATCH_FILES = 500

STATEMENT_SECONDS = 1.0
IMPORT_SECONDS = 10.0
LOAD_CLOCK_SECONDS = 120.0
MAX_SKIPPED_STATEMENTS = 30
CALLS_WORTH_PER_EXERCISE = 5  # all the calls of an exercise, in units of one call's limit
CLOCK_FACTOR = 30  # the limit on the clock, behind the one on processor time
CALLBACKS_PER_CALL = 50_000
# An endless loop in a helper hangs every caller, so limits shrink once a few have been reached.
FULL_LENGTH_TIMEOUTS = 2
SHORTENED = 0.25
