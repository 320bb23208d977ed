"""Files that are never opened, since loading a pickle runs whatever code it holds."""

import re

from ltma_reports.models.formats.files import ModelFile, pickled_array

_PICKLE_SUFFIXES = (".pkl", ".pickle", ".joblib", ".pt", ".pth")
# Protocols 2 to 5 name themselves; the older two open with a class, a dict or a list.
_PICKLE_START = rb"\x80[\x02-\x05]|c[\w.]+\n\w+\n(p0\n|q\0)|\([dl]p0\n|[}\]]q\0"
_EXPORT = (
    "If you trust it, export the model in the Python that made it, then compare that folder:\n"
    "    import ltma_reports\n"
    "    {load}\n"
    '    ltma_reports.compare({{"model": {model}}}, corpus=texts).save("exported")'
)
_LOADERS = (
    # Only the model's own class knows which files beside it to load.
    ("gensim", "import gensim; model = gensim.utils.unpickle({name!r}).load({name!r})", "model"),
    ("bertopic", "import bertopic; model = bertopic.BERTopic.load({name!r})", "model"),
    ("sklearn.pipeline", "import joblib; model = joblib.load({name!r})", "model"),
    ("sklearn", "import joblib; model = joblib.load({name!r})", "(model, vectorizer)"),
    ("", "import joblib; model = joblib.load({name!r})", "model"),
)


def is_pickle(file: ModelFile) -> bool:
    return (
        re.match(_PICKLE_START, file.start) is not None
        or (file.start.startswith(b"PK") and b"data.pkl" in file.start[:300])
        or (file.start.startswith(b"\x93NUMPY") and b"'|O'" in file.start[:200])
        or file.path.suffix.lower() in _PICKLE_SUFFIXES
    )


def refusal(file: ModelFile) -> str | None:
    """Why this file cannot be read and what to do, if it is of a known kind."""
    if file.start.startswith(b"\x93NUMPY") and is_pickle(file):
        return pickled_array(file.name)
    if is_pickle(file):
        load, model = next(found for mark, *found in _LOADERS if mark.encode() in file.start[:4000])
        lines = _EXPORT.format(load=load.format(name=file.name), model=model)
        return f"{file.name} is a pickle, which can run code and so is never opened. {lines}"
    if file.start.startswith(b"\xac\xed"):
        return (
            f"{file.name} is one of MALLET's binary files. Run `mallet train-topics` with "
            "--output-state, or with --output-topic-keys and --output-doc-topics."
        )
    if re.match(rb"RD[XA][23]\n|X\n\0\0\0", file.start):
        return (
            f"{file.name} is R data. Export the model in R, then compare that folder:\n"
            '    write.csv(tidytext::tidy(model, "beta"), "beta.csv")\n'
            '    write.csv(tidytext::tidy(model, "gamma"), "gamma.csv")'
        )
    if file.start.startswith(b"PK") and file.path.suffix.lower() == ".zip":
        return f"{file.name} is an archive. Unpack it, then compare the folder."
    return None
