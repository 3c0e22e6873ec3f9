site_name: zeckproof
site_dir: build/manual
strict: true
hooks: [tests/manual_links.py]
validation: { anchors: warn, omitted_files: warn, unrecognized_links: warn }

markdown_extensions:
  - toc: { slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } } # as a code host makes anchors

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: null
            extensions: [tests/manual_examples.py]
            filters: ["!^_"]
            heading_level: 2
            inherited_members: true
            show_if_no_docstring: true
            show_root_heading: true
            show_source: false

nav:
  - index.md
  - Tutorials: [tutorials/first-game.md, tutorials/first-proof.md, tutorials/notebook.md]
  - How to:
      - how-to/own-rules.md
      - how-to/heap-games.md
      - how-to/other-games.md
      - how-to/study.md
      - how-to/claims.md
      - how-to/longer-proof.md
      - how-to/stuck-proof.md
      - how-to/draft-paper.md
      - how-to/report.md
      - how-to/tables-and-graphs.md
      - how-to/lean.md
      - how-to/solving.md
      - how-to/lengths.md
      - how-to/random-play.md
      - how-to/large-jobs.md
  - Reference:
      - reference/commands.md
      - reference/json.md
      - reference/limits.md
      - reference/formulas.md
      - reference/algebra.md
      - reference/api.md
      - reference/glossary.md
      - reference/benchmarks.md
  - Explanation: [explanation/trust.md, explanation/how-study-proves.md, explanation/sweep.md]
  - Results:
      - results/paper.md
      - results/questions.md
      - results/families.md
      - results/variants.md
      - results/gallery.md
      - results/computations.md
  - development.md
