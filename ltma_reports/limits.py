"""The largest inputs that are accepted. Anything past them is refused before the slow work."""

MAX_FILE_BYTES = 2_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_DOCUMENTS = 5_000_000
MAX_TOPICS = 5_000
MAX_RUNS = 200
# Topics x terms, or documents x topics, of one model: 4 GB as float32.
MAX_MODEL_CELLS = 1_000_000_000
MAX_CONFIG_BYTES = 1_000_000
MAX_CONFIG_DEPTH = 20
# Counted with aliases expanded.
MAX_CONFIG_VALUES = 100_000
