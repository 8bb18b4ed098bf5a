name: Site

on:
  push:
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: site-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 20
    outputs:
      publish: ${{ steps.pages.outputs.build_type == 'workflow' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python binder/local.py site "$RUNNER_TEMP/site"
      - name: Offer the site as a zip
        uses: actions/upload-artifact@v4
        with:
          name: cardgames-site
          path: ${{ runner.temp }}/site
      - name: Ask whether GitHub Pages is switched on
        id: pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          build_type=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type) || build_type=none
          echo "build_type=$build_type" >> "$GITHUB_OUTPUT"
          if [ "$build_type" != workflow ]; then
            echo "To publish the site, open Settings, then Pages, choose GitHub Actions as the source, and run this again." >> "$GITHUB_STEP_SUMMARY"
          fi
      - if: steps.pages.outputs.build_type == 'workflow'
        uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    if: needs.build.outputs.publish == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
