# HOLDFAST_IMAGE names a container image with your build tools and Holdfast. The report holds your source code, and goes
# to GitHub Pages: for a private project, check who can read that site, or remove the `publish` job.
name: Holdfast nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: holdfast-nightly

jobs:
  analyse:
    runs-on: ubuntu-latest
    container: ${{ vars.HOLDFAST_IMAGE }}
    permissions:
      actions: read # upload-sarif needs it in a private repository
      contents: read
      security-events: write
    outputs:
      site: ${{ steps.site.outcome }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ci/nightly
        env:
          HOLDFAST_REMOTE_CACHE: ${{ vars.HOLDFAST_REMOTE_CACHE }}
          HOLDFAST_REMOTE_TOKEN: ${{ secrets.HOLDFAST_WRITE_TOKEN }}
      - id: site
        if: ${{ !cancelled() && hashFiles('holdfast-out/site/holdfast.facts') != '' }}
        uses: actions/upload-pages-artifact@v3
        with:
          path: holdfast-out/site
      - if: ${{ !cancelled() && hashFiles('holdfast-out/changes.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: holdfast-out/changes.sarif
          category: holdfast

  publish:
    needs: analyse
    if: ${{ !cancelled() && needs.analyse.outputs.site == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
