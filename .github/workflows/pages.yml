# Builds the course and puts it on GitHub Pages, at each push to the default branch.
# Once, in the repository: under Settings > Pages, set Source to "GitHub Actions". In a fork, also
# allow workflows on the Actions tab. Then push, or press "Run workflow" there.
name: Pages

on:
  push:
  workflow_dispatch:

permissions: {}

# By branch, so that a push elsewhere cannot displace a waiting deploy.
concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: pyproject.toml
      - name: Install Held Out
        run: pip install .
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/downloads
          key: heldout-${{ hashFiles('py/heldout/site/runtime/**') }}
          restore-keys: heldout-
      - name: Build
        run: heldout build "$RUNNER_TEMP/site"
        env:
          HELDOUT_CACHE: ${{ runner.temp }}/downloads
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
