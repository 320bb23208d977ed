"""Every speed table of docs/performance.md: python -m benchmarks --peer-python PYTHON"""

import argparse

from benchmarks import matching, page, peers, scale

parser = argparse.ArgumentParser(description=__doc__)
peers.add_options(parser)
options = parser.parse_args()
peers.compare_with_peers(options.peer_python, peers.CORPORA, options.repeats)
matching.main()
page.main()
scale.measure_cases(list(scale.CASES))
