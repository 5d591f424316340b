# Runs the tests. If they pass, it publishes the page on every push to main,
# and on a tag such as v1.0.0 releases an archive for each system.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo test --locked -- --include-ignored
      - run: cargo build --locked --no-default-features --example tutorial

  page:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo wasm
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web

  deploy:
    if: github.ref_type == 'branch'
    needs: page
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
        uses: actions/deploy-pages@v5

  archive:
    if: github.ref_type == 'tag'
    needs: page
    strategy:
      matrix:
        include:
          # The oldest image that is not being retired, so that the program runs on an older C library.
          - { runner: ubuntu-24.04, system: linux, program: fangkuai }
          - { runner: macos-latest, system: macos, program: fangkuai }
          - { runner: windows-latest, system: windows, program: fangkuai.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: fangkuai-${{ github.ref_name }}-${{ matrix.system }}
      PROGRAM: ${{ matrix.program }}
      # Where a challenge copied on the desktop opens.
      FANGKUAI_PAGE: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - if: matrix.system != 'macos'
        run: cargo build --release --locked
      # One program for Apple's processors and Intel's.
      - if: matrix.system == 'macos'
        run: |
          rustup target add aarch64-apple-darwin x86_64-apple-darwin
          cargo build --release --locked --target aarch64-apple-darwin --target x86_64-apple-darwin
          lipo -create -output target/release/fangkuai target/*-apple-darwin/release/fangkuai
          codesign --force --sign - target/release/fangkuai
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: ${{ env.NAME }}
      - run: cp "target/release/$PROGRAM" README.md docs/README.zh.md LICENSE src/frame/paint/fonts/OFL.txt "$NAME"
      - if: matrix.system == 'macos'
        run: cp docs/macos.md "$NAME/Read me first.md"
      - if: matrix.system == 'windows'
        run: 7z a "$NAME.zip" "$NAME"
      - if: matrix.system != 'windows'
        run: tar czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.system }}
          path: ${{ env.NAME }}.*

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" fangkuai-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
