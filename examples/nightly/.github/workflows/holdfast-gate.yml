# HOLDFAST_IMAGE names a container image with your build tools and Holdfast. A fork's pull request gets no secret, so it
# uses the remote cache only if that can be read without one.
name: Holdfast gate

on:
  pull_request:

permissions:
  actions: read # upload-sarif needs it in a private repository
  contents: read
  security-events: write

jobs:
  gate:
    runs-on: ubuntu-latest
    container: ${{ vars.HOLDFAST_IMAGE }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the base must be in the clone
          persist-credentials: false
      # In a container, the checkout belongs to another user.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ci/gate "origin/$GITHUB_BASE_REF"
        env:
          HOLDFAST_REMOTE_CACHE: ${{ vars.HOLDFAST_REMOTE_CACHE }}
          HOLDFAST_REMOTE_TOKEN: ${{ secrets.HOLDFAST_READ_TOKEN }}
      - if: ${{ !cancelled() && hashFiles('holdfast-out/changes.md') != '' }}
        run: cat holdfast-out/changes.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('holdfast-out/changes.html') != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: holdfast-changes
          path: holdfast-out/changes.html
      - if: ${{ !cancelled() && hashFiles('holdfast-out/changes.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: holdfast-out/changes.sarif
          category: holdfast
