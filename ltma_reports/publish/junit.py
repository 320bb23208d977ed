"""Check results as JUnit XML, which CI hosts show as tests."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ltma_reports.analysis.checks import CheckResult
from ltma_reports.publish.markdown import one_line


def junit_xml(title: str, checks: Sequence[CheckResult]) -> bytes:
    counts = {"tests": str(len(checks)), "failures": str(sum(not c.passed for c in checks))}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, errors="0", name=one_line(title))
    for check in checks:
        sentence = one_line(check.sentence)
        case = SubElement(suite, "testcase", classname=one_line(title), name=check.name)
        if not check.passed:
            SubElement(case, "failure", message=sentence).text = sentence
        SubElement(case, "system-out").text = sentence
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"
