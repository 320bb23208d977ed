def find(study):
    yield from ()
