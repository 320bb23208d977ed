{% autoescape false %}
# Builds the topic report on every push and pull request, and publishes the default branch's.
# Once: in the repository's Settings > Pages, set the source to "GitHub Actions".
{% include "publish/workflow-note.txt" %}
name: Topic report

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  # {{ "Where" if install else "SET THIS to where" }} pip installs ltma-reports from: a git+https URL, or a wheel in this repository.
  LTMA_REPORTS_SOURCE: {{ yaml(install) }}
  CONFIG: {{ yaml(config) }}
  REPORT: {{ yaml("site/" + report) }}

{% raw -%}
jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install
        run: pip install "${LTMA_REPORTS_SOURCE:?set it at the top of the workflow}"
      - name: Build and check
        run: ltma-reports site "$CONFIG" -o site
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: if [ -f "$REPORT/summary.md" ]; then cat "$REPORT/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
      - name: Keep the report, also after a failed check
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: topic-report
          path: site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: report
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
{% endraw %}
{% endautoescape %}
