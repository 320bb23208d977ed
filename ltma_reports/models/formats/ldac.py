"""lda-c: log term probabilities (.beta) and Dirichlet parameters (.gamma), without any ids."""

from ltma_reports.models.formats import matrices
from ltma_reports.models.formats.files import ModelFile
from ltma_reports.models.formats.part import Part

FAMILY = "lda-c"


def recognises(file: ModelFile) -> bool:
    return matrices.is_text_matrix(file) and any(map(_is_beta, file.folder))


def read(file: ModelFile) -> list[Part]:
    # lda-c also saves the model every few iterations, under the iteration's number.
    if file.path.stem.isdigit() and file.path.with_stem("final").exists() and not file.chosen:
        return []
    if _is_beta(file):
        return [matrices.term_part(file, matrices.matrix(file), "lda-c")]
    # The log of likelihoods is a matrix too, but a negative one.
    if file.head_lines[0].lstrip().startswith("-"):
        return []
    return [matrices.document_part(file, matrices.matrix(file), "lda-c")]


def _is_beta(file: ModelFile) -> bool:
    return file.head.lstrip("\r\n").startswith(" -") and matrices.is_text_matrix(file)
