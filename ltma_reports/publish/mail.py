"""A mail draft with the findings as its body and the report attached. Nothing is sent."""

import re
from email import encoders
from email.header import Header
from email.mime.base import MIMEBase
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

from ltma_reports.analysis.study import Study
from ltma_reports.publish.markdown import one_line
from ltma_reports.report.assets import templates
from ltma_reports.report.page import Page
from ltma_reports.report.shared_topics import shared_topics

_TOPICS = 10
# The results whose headline alone would mislead. The others' details are left to the page.
_EXPLAINED = ("choice", "topic-count")


def mail_draft(study: Study, page: Page) -> bytes:
    """Without sender, recipient or date: the mail program fills those in."""
    failed = [check for check in study.checks if not check.passed]
    stem = "-".join(re.findall("[a-z0-9]+", study.title.lower()))[:40] or "report"
    shared = shared_topics(study, study.main_pair) if study.main_pair else []
    context = {"study": study, "page": page, "failed": failed, "shared": shared, "most": _TOPICS}
    # Every part is base64, which has no `-`, so fixed boundaries are safe.
    body = MIMEMultipart("alternative", boundary="ltma-body")
    for subtype, name in (("plain", "mail.txt"), ("html", "mail.html")):
        text = templates().get_template(f"publish/{name}")
        rendered = text.render(context, explained=_EXPLAINED, attachment=f"{stem}.html")
        body.attach(MIMEText(rendered, subtype, "utf-8"))
    attachment = MIMEBase("text", "html", charset="utf-8")
    attachment.set_payload(page.html.encode())
    encoders.encode_base64(attachment)
    attachment.add_header("Content-Disposition", "attachment", filename=f"{stem}.html")

    draft = MIMEMultipart("mixed", boundary="ltma-draft", _subparts=[body, attachment])
    title = study.title if study.config.title else f"Topic report: {study.title}"
    subject = one_line(title, 150) + (": checks failed" if failed else "")
    # Encoding also keeps a title that looks like an encoded word from being read as one.
    charset = "us-ascii" if subject.isascii() and "=?" not in subject else "utf-8"
    draft["Subject"] = Header(subject, charset, header_name="Subject").encode()
    # Outlook opens a message with this header for editing.
    draft["X-Unsent"] = "1"
    return draft.as_bytes(policy=draft.policy.clone(linesep="\r\n"))
